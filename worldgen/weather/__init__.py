"""Weather and wind. Both follow from the clock alone, so every world has the same."""
