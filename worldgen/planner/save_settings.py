"""Which settings hold when a question is asked with a save."""

from worldgen.game.modifiers import DEFAULT_SETTINGS, SpawnSettings
from worldgen.saves.save import Save


def settings_in(save: Save | None, settings: SpawnSettings) -> SpawnSettings:
    """Return the settings that a caller gave. If it gave none but a save, return the save's."""
    return save.settings if settings is DEFAULT_SETTINGS and isinstance(save, Save) else settings
