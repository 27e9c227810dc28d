"""The player's own files: worlds and the game's map cache. They are only ever read."""
