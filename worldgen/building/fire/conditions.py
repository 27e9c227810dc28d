"""The world and the weather around a building."""

from dataclasses import dataclass

from worldgen.base import names
from worldgen.base.checks import checked_float
from worldgen.base.errors import InputError
from worldgen.game.biomes import Biome
from worldgen.game.tables.weather import weather_shares


@dataclass(frozen=True, kw_only=True)
class FireConditions:
    """What decides whether fire spreads, and how. It all stays the same for the time asked."""

    fire_hazards: bool = False
    biome: Biome | str = Biome.MEADOWS
    rain: bool = False
    wind: float = 0.5  # The game's strength, from 0 to 1.
    weather: str | None = None  # One weather of the Ashlands. None if the weather changes as in the game.
    cleared: bool = False  # On cleared ground no grass burns.
    smoke: bool = True  # Whether smoke puts fires out.
    shields: bool = True  # Whether shield generators have fuel.
    keep_fed: bool = False  # Whether somebody refills the fireplaces.

    def __post_init__(self) -> None:
        given = self.biome.display_name if isinstance(self.biome, Biome) else str(self.biome)
        object.__setattr__(self, "biome", Biome.from_name(given))
        object.__setattr__(self, "wind", checked_float(self.wind, "the wind", 0, 1))
        if self.weather is not None:
            if self.biome != Biome.ASHLANDS:
                raise InputError("a weather can be chosen only in the Ashlands; elsewhere, set rain and wind")
            known = {name.removeprefix("Ashlands_"): name for name in weather_shares(Biome.ASHLANDS, ())}
            typed = names.normalised(str(self.weather)).removeprefix("ashlands")
            object.__setattr__(self, "weather", known[names.resolve(typed, known, "Ashlands weather")])

    @property
    def spreads(self) -> bool:
        """Whether the game lets fire spread at all."""
        return bool(self.fire_hazards) or self.biome == Biome.ASHLANDS


def biome_name(conditions: FireConditions) -> str:
    return Biome(conditions.biome).display_name  # type: ignore[arg-type]


def grass_burns(conditions: FireConditions) -> bool:
    """Return whether a cinder can light the ground."""
    return not (conditions.rain or conditions.cleared or conditions.biome in (Biome.MOUNTAIN, Biome.DEEP_NORTH))
