"""The release of the game that is modelled."""

GAME_VERSION = "1.0"
TERRAIN_VERSION = "1.0.16"  # The newest patch whose terrain has been compared with ours.
