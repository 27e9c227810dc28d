"""The 183 location types."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass

from worldgen.base import datafiles
from worldgen.game.biomes import Biome
from worldgen.game.tables.entries import Range, fields_of, open_ended
from worldgen.game.tables.variants import Variant

LANDMARKS = "landmarks"  # The temple, the bosses and the traders.
TEMPLE = "Start temple"
BOSSES_AS_FOUGHT = ("Eikthyr", "The Elder", "Bonemass", "Moder", "Yagluth", "The Queen", "Fader", "Kall Fimbulbringer")


@dataclass(frozen=True, kw_only=True)
class LocationType:
    """One row of the table. Ranges include both ends."""

    order: int
    prefab: str
    name: str  # The name under which variants block it.
    display_name: str
    role: str | None  # `start`, `boss` or `trader`.
    variant: str | None
    biomes: Biome
    zone_kind: str
    quantity: int
    priority: bool
    from_centre: bool
    unique: bool
    outer_radius_m: float
    inner_radius_m: float
    origin_distance_m: Range
    centre_distance_m: Range
    altitude_m: Range
    forest: Range | None
    relief_m: Range
    apart_group: str | None
    apart_m: float
    near_group: str | None
    near_m: float
    mask: Range
    surroundings: tuple[float, int, float] | None  # Distance, rings, and how far above average a point must score.
    clears_vegetation: bool

    @property
    def ring_m(self) -> tuple[float, float]:
        """How near the world's centre and how far from it both of its limits on distance allow it."""
        nearest_m, farthest_m = zip(open_ended(self.origin_distance_m), open_ended(self.centre_distance_m), strict=True)
        return max(nearest_m), min(farthest_m)

    @property
    def has_candidates(self) -> bool:
        """Whether the game builds only one of those that it places."""
        return self.unique and self.quantity > 1

    @property
    def is_ever_placed(self) -> bool:
        return self.zone_kind != "none"

    def blockers(self, variants: Sequence[Variant]) -> list[str]:
        """Return the names of those of a sector's variants that keep this type out."""
        return [variant.name for variant in variants if self.name in variant.blocked_locations]

    def belongs(self, variants: Sequence[Variant]) -> bool:
        """Return whether this type is a base one, or comes from one of a sector's variants."""
        return self.variant is None or any(variant.name == self.variant for variant in variants)


@dataclass(frozen=True)
class Location:
    """One placed location. Of a type's candidates, the game builds only the first that a player comes near."""

    prefab: str
    name: str
    x: float
    y: float  # The generator's height.
    z: float
    candidate: bool
    built: bool | None = None  # Whether a player has come near enough for the game to build it; None without a save.


@functools.cache
def location_types() -> tuple[LocationType, ...]:
    """Return all types in the order in which the game places them."""
    types = []
    for order, row in enumerate(datafiles.read_json("locations.json")["types"]):
        around = row["surroundings"]
        row["surroundings"] = around and [around["distance_m"], around["rings"], around["above_average"]]
        types.append(LocationType(order=order, **fields_of(row)))
    return tuple(types)


def with_bosses_as_fought(listed: Sequence[str]) -> list[str]:
    """Return display names with the bosses among them changing places, so that they come in the order of play."""
    bosses = (boss for boss in BOSSES_AS_FOUGHT if boss in listed)
    return [next(bosses) if name in BOSSES_AS_FOUGHT else name for name in listed]
