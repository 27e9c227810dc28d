"""The 183 location types, and the names by which users ask for them."""

import functools
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from worldgen.base import datafiles, names
from worldgen.base.errors import InputError
from worldgen.game.biomes import Biome
from worldgen.game.tables.entries import Range, fields_of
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
    def has_candidates(self) -> bool:
        """Whether the game builds only one of those that it places."""
        return self.unique and self.quantity > 1

    @property
    def is_ever_placed(self) -> bool:
        """Whether any kind of zone is allowed."""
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


@functools.cache
def location_types() -> tuple[LocationType, ...]:
    """Return all types in the order in which the game places them."""
    types = []
    for order, row in enumerate(datafiles.read_json("locations.json")["types"]):
        around = row["surroundings"]
        row["surroundings"] = around and [around["distance_m"], around["rings"], around["above_average"]]
        types.append(LocationType(order=order, **fields_of(row)))
    return tuple(types)


@functools.cache
def types_by_name() -> dict[str, tuple[LocationType, ...]]:
    """Return the types that each display name stands for, and each prefab name that is not one of those."""
    found: dict[str, tuple[LocationType, ...]] = {}
    for kind in location_types():
        found[kind.display_name] = (*found.get(kind.display_name, ()), kind)
    taken = set(map(names.fold, found))
    return found | {kind.prefab: (kind,) for kind in location_types() if names.fold(kind.prefab) not in taken}


def spellings() -> dict[str, str]:
    """Return every accepted name of a location, with the key of `types_by_name` that it means."""
    full = {name: name for name in types_by_name()}
    short = {name.removeprefix("The "): name for name in full if name.startswith("The ")}
    return short | {"Temple": TEMPLE} | full


def find_types(typed: Iterable[str] | str) -> tuple[LocationType, ...]:
    """Return the types that some names stand for, in the game's order."""
    everything = location_types()
    choices = {
        **{spelling: types_by_name()[name] for spelling, name in spellings().items()},
        "bosses": tuple(kind for kind in everything if kind.role == "boss"),
        "traders": tuple(kind for kind in everything if kind.role == "trader"),
        LANDMARKS: tuple(kind for kind in everything if kind.role),
        "all": everything,
        "none": (),
    }
    chosen: set[LocationType] = set()
    for name in [typed] if isinstance(typed, str) else typed:
        if not isinstance(name, str):
            raise InputError(f"a location's name is a text, not {names.quote(name)}")
        chosen.update(choices[names.resolve(name, choices, "location")])
    return tuple(sorted(chosen, key=lambda kind: kind.order))


def with_bosses_as_fought(listed: Sequence[str]) -> list[str]:
    """Return display names with the bosses among them changing places, so that they come in the order of play."""
    bosses = (boss for boss in BOSSES_AS_FOUGHT if boss in listed)
    return [next(bosses) if name in BOSSES_AS_FOUGHT else name for name in listed]
