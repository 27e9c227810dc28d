"""All that the game scatters over a zone: trees, bushes, rocks, ore, pickables and loose ruins."""
