"""A biome variant, and a table of them: the game's own, or one that a modder has changed."""

from dataclasses import dataclass, field

from worldgen.game.biomes import Biome
from worldgen.game.tables.entries import Entry

MAX_VARIANTS = 200  # Variants in a table. Tables from Python have the same limits.


@dataclass(frozen=True)
class Variant:
    """One row of the table. Ranges hold `(min, below)`: the first value is included and the second is not."""

    name: str
    enabled: bool
    biomes: Biome
    min_count: int
    max_count: int
    chance: float
    min_distance_m: float
    edge_count: tuple[int, int]
    mid_height_m: tuple[float, float]
    centre_limits_m: tuple[float, float, float, float]  # Least and greatest x, then z. 0 means no limit.
    required_neighbour_mask: int
    forbidden_neighbour_mask: int
    incompatible: tuple[str, ...]  # Those that it names, and those that name it.
    star_multiplier: float
    blocked_weather: tuple[str, ...]
    blocked_vegetation: tuple[str, ...]
    blocked_spawns: tuple[str, ...]
    blocked_locations: tuple[str, ...]
    # Each `SpawnEntry` and `VegetationEntry` that it adds. None stands for the game's list of a variant of this name.
    spawns: tuple[Entry, ...] | None = field(default=None, repr=False, hash=False)
    vegetation: tuple[Entry, ...] | None = field(default=None, repr=False, hash=False)


VariantTable = tuple[Variant, ...]


def placing_of(variant: Variant) -> tuple[object, ...]:
    """Return all that decides a variant's placement. Saved searches hold a digest of this, so it must keep its form."""
    counts = variant.enabled, variant.biomes.value, variant.min_count, variant.max_count, variant.chance
    limits = variant.min_distance_m, variant.edge_count, variant.mid_height_m, variant.centre_limits_m
    neighbours = variant.required_neighbour_mask, variant.forbidden_neighbour_mask
    return variant.name, counts, limits, *neighbours, variant.incompatible


def table_text(table: VariantTable) -> str:
    """Return a text that tells tables apart. Output files are named by its checksum, so it must keep its form."""
    lists = [(variant.spawns, variant.vegetation) for variant in table]
    return repr(table) if all(pair == (None, None) for pair in lists) else repr((table, lists))
