"""The nine biomes: their flag values, grid indices and display names."""

import enum
import functools

from worldgen.base import names
from worldgen.base.checks import checked_int


class Biome(enum.IntFlag):
    """A biome, with the game's flag value. Several can be joined with `|`."""

    MEADOWS = 1
    SWAMP = 2
    MOUNTAIN = 4
    BLACK_FOREST = 8
    PLAINS = 16
    ASHLANDS = 32
    DEEP_NORTH = 64
    OCEAN = 256
    MISTLANDS = 512

    @property
    def display_name(self) -> str:
        """The name that players know, such as `Black Forest`."""
        return _display_name(self)

    @property
    def index(self) -> int:
        """The number, 1 to 9, that stands for this biome in `World.biome_grid`."""
        return BY_INDEX.index(self)

    @classmethod
    def from_index(cls, index: int) -> "Biome":
        """Return the biome that a value of `World.biome_grid` stands for."""
        return BY_INDEX[checked_int(index, "a biome index", 0, len(BY_INDEX) - 1)]

    @classmethod
    def from_name(cls, name: str) -> "Biome":
        """Return the biome of this name, ignoring case, spaces, `_` and `-`."""
        return _named(name)


@functools.lru_cache(64)  # The tables name the same few biomes a thousand times.
def _named(name: str) -> Biome:
    by_name = {biome.display_name: biome for biome in Biome}
    return by_name[names.resolve(name, by_name, "biome")]


@functools.cache
def _display_name(biomes: Biome) -> str:
    return ", ".join(str(biome.name).replace("_", " ").title() for biome in biomes)


BY_INDEX = (Biome(0), *Biome)

# Grid indices, as plain integers for the kernels.
MEADOWS, SWAMP, MOUNTAIN, BLACK_FOREST, PLAINS, ASHLANDS, DEEP_NORTH, OCEAN, MISTLANDS = range(1, 10)

# These are sectors 0, 1 and 2, whether their cells are connected or not.
WHOLE_BIOMES = (ASHLANDS, DEEP_NORTH, OCEAN)
WHOLE_FLAGS = Biome(sum(BY_INDEX[index] for index in WHOLE_BIOMES))
