"""What the rows of the spawn, vegetation and location tables have in common."""

import math
from dataclasses import dataclass
from typing import Any

from worldgen.game.biomes import Biome

BASE = "base"  # The source of an entry that no variant adds.

ZONE_KINDS = {"none": 0, "edge": 1, "median": 2, "any": 3}  # Bits: on a biome border; away from any.
UNLIMITED = (-math.inf, math.inf)

Range = tuple[float, float]


@dataclass(frozen=True, kw_only=True)
class Entry:
    """Something that the game puts on suitable ground. Ranges include both ends; None switches a test off."""

    name: str  # The entry's own name, by which variants block it.
    prefab: str
    display_name: str
    kind: str
    source: str
    biomes: Biome
    zone_kind: str
    altitude_m: Range
    tilt_deg: Range
    ocean_depth_m: Range | None
    centre_distance_m: Range
    group_size: tuple[int, int]
    group_radius_m: float


def open_ended(limits_m: tuple[float, float]) -> tuple[float, float]:
    """Return limits on a distance, of which 0 means none, as a range."""
    return limits_m[0], limits_m[1] or math.inf


def fields_of(row: dict[str, Any]) -> dict[str, Any]:
    """Return a table's row as arguments for a frozen record."""
    fields = {key: tuple(value) if isinstance(value, list) else value for key, value in row.items()}
    return fields | {"biomes": Biome(sum(map(Biome.from_name, row["biomes"])))}
