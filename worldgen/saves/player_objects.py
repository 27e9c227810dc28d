"""What players have left in a world: portals, beds, boats, carts, tombstones and tamed animals.

Tags and names are as players typed them. Ids and accounts are never taken from an object.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from worldgen.game.clock import DAY_S
from worldgen.game.positions import Position
from worldgen.game.tables.prefabs import Prefab, prefabs_of, unknown_prefab
from worldgen.saves.bases import bases_of, built_pieces
from worldgen.saves.data.inventories import inventories_of
from worldgen.saves.data.objects import PORTAL_LINK, SavedObjects
from worldgen.saves.data.records import ABSENT, INTS, LONGS, STRINGS, TICKS_PER_S


@dataclass(frozen=True)
class PlayerObject:
    """One object of a save. In a dungeon, x and z are about those of the entrance."""

    name: str
    prefab: str
    x: float
    y: float
    z: float
    heading_deg: float | None  # Clockwise from north.
    in_dungeon: bool
    biome: str | None = field(default=None, kw_only=True)  # These two are None where the ground is not known.
    variants: tuple[str, ...] | None = field(default=None, kw_only=True)


@dataclass(frozen=True)
class Portal(PlayerObject):
    """A portal, and where it leads."""

    tag: str
    partner: Position | None  # x and z of the one that the game has connected it with.


@dataclass(frozen=True)
class Bed(PlayerObject):
    """A bed. Some stand in abandoned houses."""

    owner_name: str | None  # The character who claimed it.


@dataclass(frozen=True)
class Vehicle(PlayerObject):
    """A boat or a cart."""

    stacks: int | None  # The slots in use.


@dataclass(frozen=True)
class Tombstone(PlayerObject):
    """What a character left behind at death."""

    owner_name: str | None
    day: int | None
    stacks: int | None


@dataclass(frozen=True)
class TamedAnimal(PlayerObject):
    """A tamed or bred animal."""

    stars: int
    given_name: str | None


def _common_fields(objects: SavedObjects, kind: str) -> Iterator[dict[str, Any]]:
    columns = objects.prefabs, objects.positions, objects.rotations[:, 1], objects.in_dungeon
    for name_hash, (x, y, z), heading, in_dungeon in zip(*(column.tolist() for column in columns), strict=True):
        known = prefabs_of(kind).get(name_hash) or Prefab(unknown_prefab(name_hash), f"Unknown {kind}")
        heading = round(heading % 360, 2) if np.isfinite(heading) else None
        yield known._asdict() | {"x": x, "y": y, "z": z, "heading_deg": heading, "in_dungeon": in_dungeon}


def _stack_counts(objects: SavedObjects) -> list[int | None]:
    return [None if stacks is None else len(stacks) for stacks in inventories_of(objects)]


def portals_of(objects: SavedObjects) -> tuple[Portal, ...]:
    """Return the portals, with those of a mod if they are connected. Of three with one tag, one has no partner."""
    is_connected = np.isin(objects.connections["kind"], (PORTAL_LINK.kind, PORTAL_LINK.far_kind))
    is_connected |= objects.has(LONGS, f"{PORTAL_LINK.field}_i") & objects.has(STRINGS, "tag")
    portals = objects[is_connected | np.isin(objects.prefabs, list(prefabs_of("portal")))]
    portals = portals[portals.in_world]
    partners = portals.targets(PORTAL_LINK, portals)
    pointing = np.flatnonzero(partners != ABSENT)
    one_way = pointing[partners[partners[pointing]] == ABSENT]
    partners[partners[one_way]] = one_way
    places = [(x, z) for x, _, z in portals.positions.tolist()]
    partner_places = [None if partner == ABSENT else places[partner] for partner in partners]
    rows = zip(_common_fields(portals, "portal"), portals.texts("tag"), partner_places, strict=True)
    return tuple(Portal(**common, tag=tag, partner=partner) for common, tag, partner in rows)


def beds_of(objects: SavedObjects) -> tuple[Bed, ...]:
    beds = objects.of(prefabs_of("bed"))
    rows = zip(_common_fields(beds, "bed"), beds.texts("ownerName"), strict=True)
    return tuple(Bed(**common, owner_name=name or None) for common, name in rows)


def vehicles_of(objects: SavedObjects, kind: str) -> tuple[Vehicle, ...]:
    """Return the vehicles of the kind `boat` or `cart`, where they were left."""
    vehicles = objects.of(prefabs_of(kind))
    rows = zip(_common_fields(vehicles, kind), _stack_counts(vehicles), strict=True)
    return tuple(Vehicle(**common, stacks=stacks) for common, stacks in rows)


def tombstones_of(objects: SavedObjects) -> tuple[Tombstone, ...]:
    """Return the tombstones. The game removes one once it is empty."""
    tombstones = objects.of(prefabs_of("tombstone"))
    days = (tombstones.numbers(LONGS, "timeOfDeath") // (TICKS_PER_S * DAY_S)).tolist()
    names = tombstones.texts("ownerName")
    rows = zip(_common_fields(tombstones, "tombstone"), names, days, _stack_counts(tombstones), strict=True)
    return tuple(
        Tombstone(**common, owner_name=name or None, day=day if day > 0 else None, stacks=stacks)
        for common, name, day, stacks in rows
    )


def stars_of(creatures: SavedObjects) -> list[int]:
    """Return each creature's stars. One without a level has none."""
    return [max(level - 1, 0) for level in creatures.numbers(INTS, "level", 1).tolist()]


def tamed_of(objects: SavedObjects) -> tuple[TamedAnimal, ...]:
    """Return the tamed animals, also those of a prefab that we do not know."""
    animals = objects[objects.numbers(INTS, "tamed") == 1]
    animals = animals[animals.in_world]
    rows = zip(_common_fields(animals, "creature"), stars_of(animals), animals.texts("TamedName"), strict=True)
    return tuple(TamedAnimal(**common, stars=stars, given_name=name or None) for common, stars, name in rows)


# How to get each kind that `game.catalogue.SAVED_KINDS` names. All have an `x` and a `z`.
FINDERS: dict[str, Callable[[SavedObjects], Sequence[Any]]] = {
    "bases": lambda objects: bases_of(built_pieces(objects)),
    "portals": portals_of,
    "beds": beds_of,
    "boats": lambda objects: vehicles_of(objects, "boat"),
    "carts": lambda objects: vehicles_of(objects, "cart"),
    "tombstones": tombstones_of,
    "tamed": tamed_of,
}
