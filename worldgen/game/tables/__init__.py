"""The game's tables in `data/`, read into records. One module for each file."""
