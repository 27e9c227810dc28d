"""Locations: the start temple, boss altars, traders, dungeons and ruins, placed as in a world created in 1.0."""
