"""What players have left in a world: portals, beds, chests, boats, carts, tombstones and tamed animals.

Tags and names are as players typed them. Ids and accounts are never taken from an object.
"""

import functools
import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from worldgen.game.clock import DAY_S
from worldgen.game.positions import Position
from worldgen.game.seeds import stable_hash
from worldgen.game.tables.pieces import display_name, piece_types
from worldgen.game.tables.prefabs import Prefab, prefabs_of, unknown_prefab
from worldgen.saves.bases import are_built, bases_of, built_pieces
from worldgen.saves.data.inventories import FIELD as ITEMS, inventories_of
from worldgen.saves.data.objects import PORTAL_LINK, SavedObjects
from worldgen.saves.data.records import ABSENT, BLOBS, INTS, LONGS, STRINGS, TICKS_PER_S

_WITHOUT_HOLD = "Raft"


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
    biome: str | None = field(default=None, kw_only=True)  # None where the ground is not known.
    variants: tuple[str, ...] | None = field(default=None, kw_only=True)  # None where the ground is not known.


@dataclass(frozen=True)
class Portal(PlayerObject):
    """A portal, and where it leads."""

    tag: str
    partner: Position | None  # The portal that the game has connected it with.


@dataclass(frozen=True)
class Bed(PlayerObject):
    """A bed. Some stand in abandoned houses."""

    owner_name: str | None  # The character who claimed it.


@dataclass(frozen=True)
class Container(PlayerObject):
    """Something that holds items. `stacks` and `items` are None if its inventory cannot be read."""

    stacks: int | None  # The slots in use.
    items: dict[str, int] | None = field(hash=False)  # Amounts by prefab.
    contents: str | None = field(default=None, kw_only=True)  # The items in words, in the summary of a save.


@dataclass(frozen=True)
class Vehicle(Container):
    """A boat or a cart."""


@dataclass(frozen=True)
class Tombstone(Container):
    """What a character left behind at death."""

    owner_name: str | None
    day: int | None


@dataclass(frozen=True)
class TamedAnimal(PlayerObject):
    """A tamed or bred animal."""

    stars: int
    given_name: str | None


@functools.cache
def _pieces_by_hash() -> dict[int, Prefab]:
    return {stable_hash(prefab): Prefab(prefab, display_name(prefab)) for prefab in piece_types()}


def _common_fields(objects: SavedObjects, kind: str) -> Iterator[dict[str, Any]]:
    columns = objects.prefabs, objects.positions, objects.rotations[:, 1], objects.in_dungeon
    for name_hash, (x, y, z), heading, in_dungeon in zip(*(column.tolist() for column in columns), strict=True):
        known = prefabs_of(kind).get(name_hash) or _pieces_by_hash().get(name_hash)
        known = known or Prefab(unknown_prefab(name_hash), f"Unknown {kind}")
        heading = round(heading % 360, 2) if math.isfinite(heading) else None
        yield known._asdict() | {"x": x, "y": y, "z": z, "heading_deg": heading, "in_dungeon": in_dungeon}


def _container_fields(objects: SavedObjects, kind: str) -> Iterator[dict[str, Any]]:
    for common, held in zip(_common_fields(objects, kind), inventories_of(objects), strict=True):
        yield common | {"stacks": held and held.stacks, "items": held and held.items}


def portals_of(objects: SavedObjects) -> tuple[Portal, ...]:
    """Return the portals, with those of a mod if they are connected. Of three with one tag, one has no partner."""
    is_connected = np.isin(objects.connections["kind"], (PORTAL_LINK.kind, PORTAL_LINK.far_kind))
    is_connected |= objects.has(LONGS, f"{PORTAL_LINK.field}_i") & objects.has(STRINGS, "tag")
    portals = objects[is_connected | objects.are(prefabs_of("portal"))]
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
    return tuple(Vehicle(**fields) for fields in _container_fields(objects.of(prefabs_of(kind)), kind))


def containers_of(objects: SavedObjects) -> tuple[Container, ...]:
    """Return the containers that players have built, with the boats and carts. Loot chests have no creator."""
    stocked = objects[objects.has(BLOBS, ITEMS) | objects.has(STRINGS, ITEMS) | objects.are(prefabs_of("chest"))]
    stocked = stocked[
        stocked.in_world & ~stocked.are(prefabs_of("boat") | prefabs_of("cart") | prefabs_of("tombstone"))
    ]
    chests = (Container(**fields) for fields in _container_fields(stocked[are_built(stocked)], "chest"))
    vehicles = *vehicles_of(objects, "boat"), *vehicles_of(objects, "cart")
    return *chests, *(it for it in vehicles if it.prefab != _WITHOUT_HOLD or it.stacks != 0)


def tombstones_of(objects: SavedObjects) -> tuple[Tombstone, ...]:
    """Return the tombstones. The game removes one once it is empty."""
    tombstones = objects.of(prefabs_of("tombstone"))
    days = (tombstones.numbers(LONGS, "timeOfDeath") // (TICKS_PER_S * DAY_S)).tolist()
    names = tombstones.texts("ownerName")
    rows = zip(_container_fields(tombstones, "tombstone"), names, days, strict=True)
    return tuple(
        Tombstone(**fields, owner_name=name or None, day=day if day > 0 else None) for fields, name, day in rows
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


# How to get each kind that `game.catalogue.SAVED_KINDS` names, and the chests. All have an `x` and a `z`.
FINDERS: dict[str, Callable[[SavedObjects], Sequence[Any]]] = {
    "bases": lambda objects: bases_of(built_pieces(objects)),
    "portals": portals_of,
    "beds": beds_of,
    "boats": lambda objects: vehicles_of(objects, "boat"),
    "carts": lambda objects: vehicles_of(objects, "cart"),
    "tombstones": tombstones_of,
    "tamed": tamed_of,
    "chests": containers_of,
}
