"""Buildings and their stability. The ground comes as a height function, so nothing here imports terrain."""
