"""What a world's modifiers and progress change about spawns."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from worldgen.base import names
from worldgen.base.checks import checked_int
from worldgen.base.errors import InputError
from worldgen.game.tables.spawns import boss_keys, boss_spellings

# Per cent of the normal chance of each star.
COMBAT = {"very easy": 100, "easy": 100, "normal": 100, "hard": 120, "very hard": 140}
MAX_STAR_RATE_PCT = 10_000
MAX_WORLD_LEVEL = 10


def _bosses(typed: str) -> list[str]:
    aliases = boss_spellings() | {key.removeprefix("defeated_"): boss for boss, key in boss_keys().items()}
    meanings = {names.normalised(alias): [boss] for alias, boss in aliases.items()}
    meanings["none"] = []
    if names.normalised(typed) not in meanings:
        names.resolve(typed, [*boss_keys(), "all"], "boss")  # This raises unless the word is `all`.
    return meanings.get(names.normalised(typed), list(boss_keys()))


@dataclass(frozen=True)
class SpawnSettings:
    """A world's combat setting, world level and defeated bosses."""

    # A name from `very easy` to `very hard`, or the game's `enemyleveluprate` in per cent.
    combat: str | float = "normal"
    world_level: int = 0
    defeated: Collection[str] = ()  # Names of bosses, `all` or `none`.

    def __post_init__(self) -> None:
        if isinstance(self.combat, str):
            object.__setattr__(self, "combat", names.resolve(self.combat, COMBAT, "combat setting"))
        elif not (isinstance(self.combat, int | float) and 0 <= self.combat <= MAX_STAR_RATE_PCT):
            raise InputError(
                f"the level-up rate must be from 0 to 10,000 per cent, not {names.short_repr(self.combat)}"
            )
        object.__setattr__(self, "world_level", checked_int(self.world_level, "the world level", 0, MAX_WORLD_LEVEL))
        typed = [self.defeated] if isinstance(self.defeated, str) else self.defeated
        found = {boss for name in typed for boss in _bosses(name)}
        object.__setattr__(self, "defeated", tuple(boss for boss in boss_keys() if boss in found))

    def __str__(self) -> str:
        return f"{star_modifiers_text(self)}, defeated: {', '.join(self.defeated) or 'none'}"


def star_modifiers_text(settings: SpawnSettings) -> str:
    combat = f"{settings.combat} combat" if isinstance(settings.combat, str) else f"level-up rate {settings.combat:g}%"
    return f"{combat}, world level {settings.world_level}"


def has_key(settings: SpawnSettings, key: str | None) -> bool:
    """Return whether the boss that sets a progress key is defeated. None stands for needing no key."""
    return key is None or key in (boss_keys()[boss] for boss in settings.defeated)


def defeated_by(keys: Iterable[str]) -> list[str]:
    """Return the bosses whose deaths set some progress keys. A key may have a value after it, and any letter case."""
    words = {key.strip().partition(" ")[0].lower() for key in keys}
    return [boss for boss, key in boss_keys().items() if key in words]


def star_rate_pct(settings: SpawnSettings) -> float:
    """Return the game's `enemyleveluprate` for the combat setting."""
    return COMBAT[settings.combat] if isinstance(settings.combat, str) else settings.combat


def star_chance_pct(settings: SpawnSettings, base_pct: float) -> float:
    """Return the chance of each star before the variants' multiplier, which can take it past 100.

    Source: the game's `SpawnSystem`. The rates of the combat settings are from kirilloid/valheim.
    """
    if settings.world_level:  # Then the game ignores the combat setting.
        return min(70.0, base_pct ** (1.15 * settings.world_level))
    return base_pct * star_rate_pct(settings) / 100


DEFAULT_SETTINGS = SpawnSettings()
