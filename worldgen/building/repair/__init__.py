"""Adding supports to a building until nothing falls."""
