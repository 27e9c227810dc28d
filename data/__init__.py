"""The game's tables and the font, shipped as the package `worldgen_data`."""
