"""From the biome grid to variants: `sectors` cuts the map up, and `assign` hands variants to the sectors."""
