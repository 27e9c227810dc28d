"""What a played world holds."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from worldgen.base.arrays import Array
from worldgen.base.errors import InputError, cause_of
from worldgen.base.warning_log import warn
from worldgen.game.catalogue import resolve_types
from worldgen.saves import player_objects
from worldgen.saves.bases import Base, bases_of, built_pieces
from worldgen.saves.data.objects import SavedObjects
from worldgen.saves.data.records import LONGS
from worldgen.saves.explored import GENERATED, MAP_AXIS_M, Characters, ExploredArea, generated_area, seen_area
from worldgen.saves.player_objects import Bed, Portal, TamedAnimal, Tombstone, Vehicle
from worldgen.saves.save import Save, world_of
from worldgen.saves.terrain_edits import edited_zones
from worldgen.stages import Stages
from worldgen.world import World

# How to get each kind that `game.catalogue.SAVED_KINDS` names. All have an `x` and a `z`.
FINDERS: dict[str, Callable[[SavedObjects], Sequence[Any]]] = {
    "bases": lambda objects: bases_of(built_pieces(objects)),
    "portals": player_objects.portals_of,
    "beds": player_objects.beds_of,
    "boats": lambda objects: player_objects.vehicles_of(objects, "boat"),
    "carts": lambda objects: player_objects.vehicles_of(objects, "cart"),
    "tombstones": player_objects.tombstones_of,
    "tamed": player_objects.tamed_of,
}


@dataclass(frozen=True)
class Trader:
    """A trader's camp. Until one is `placed`, the positions are candidates, of which a player's first stays."""

    name: str
    placed: bool
    positions: tuple[tuple[float, float], ...]


@dataclass(frozen=True)
class SaveSummary:
    """A played world. All is as saved, but for `variants_visited`, which is None if the seed is unknown."""

    day: int
    objects: int
    zones: int
    defeated: tuple[str, ...]
    traders: tuple[Trader, ...]
    bases: tuple[Base, ...]
    portals: tuple[Portal, ...]
    beds: tuple[Bed, ...]
    boats: tuple[Vehicle, ...]
    carts: tuple[Vehicle, ...]
    tombstones: tuple[Tombstone, ...]
    tamed: tuple[TamedAnimal, ...]
    builders: int  # How many characters have built, planted or launched something.
    pieces: int
    reshaped_m2: int | None  # Ground that has been dug, raised or levelled. None if its record is damaged.
    explored: ExploredArea
    variants_visited: tuple[str, ...] | None  # Of sectors in which something is explored or built.
    sectors_visited: tuple[int, ...] | None  # Those sectors.


def _traders(save: Save) -> Iterable[Trader]:
    for kind in resolve_types("traders"):
        if found := save.data.state.locations.locations_of(kind):
            yield Trader(kind.display_name, bool(found[0].built), tuple((camp.x, camp.z) for camp in found))


def _visited_sectors(stages: Stages, explored: ExploredArea, built: Array) -> tuple[int, ...]:
    """A cartography table may be long out of date, so what has been built counts too."""
    seen = np.zeros(len(stages.sectors), np.bool_)
    if explored.source != GENERATED:  # The game generates zones that nobody has reached.
        seen[stages.sectors_on(MAP_AXIS_M, MAP_AXIS_M)[explored.cells]] = True
    seen[stages.sectors_at(built[:, 0], built[:, 2])] = True
    return tuple(number for number in sorted(stages.variants_by_sector) if seen[number])


def _explored(save: Save, characters: Characters) -> ExploredArea:
    """Without a map that can be read, all that is known is which zones are generated."""
    try:
        return seen_area(save, characters) or generated_area(save)
    except InputError as error:
        if characters:
            raise
        warn(f"what is explored is unknown: {cause_of(error)}")
        return generated_area(save)


def _reshaped_m2(objects: SavedObjects) -> int | None:
    try:
        return sum(len(edits.moved) for _, edits in edited_zones(objects))
    except InputError as error:
        warn(f"how much ground is reshaped is unknown: {error}")
        return None


def describe_save(save: Save, *, characters: Characters = (), world: World | None = None) -> SaveSummary:
    """Return what a played world holds. `world` is the save's, if it is already open or has a changed table."""
    if not isinstance(save, Save):
        raise InputError("give a Save, as read_save returns it")
    objects, explored = save.data.objects, _explored(save, characters)
    pieces, creators = built_pieces(objects), objects.numbers(LONGS, "creator")
    sectors = variants = None
    if world or (save.header and not save.header.terrain_mod):
        stages = (world_of(world, save) if world else save.open_world()).stages
        sectors = _visited_sectors(stages, explored, pieces.positions)
        variants = tuple(dict.fromkeys(variant.name for variant, number in stages.assignments if number in sectors))
    found: dict[str, Any] = {kind: find(objects) for kind, find in FINDERS.items()}
    return SaveSummary(
        day=save.day,
        objects=save.objects,
        zones=save.zones,
        defeated=tuple(save.settings.defeated),
        traders=tuple(_traders(save)),
        builders=len(np.unique(creators[creators != 0])),
        pieces=len(pieces),
        reshaped_m2=_reshaped_m2(objects),
        explored=explored,
        variants_visited=variants,
        sectors_visited=sectors,
        **found,
    )
