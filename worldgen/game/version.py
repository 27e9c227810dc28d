"""The release of the game that is modelled."""

GAME_VERSION = "1.0"
