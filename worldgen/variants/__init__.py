"""From the biome grid to variants: `sectors` cuts the map up, and `shuffles` hands variants to the pieces."""
