"""`save`: what a played world holds."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

import numpy as np

from worldgen.base.arrays import Array
from worldgen.base.errors import InputError
from worldgen.base.warning_log import warn
from worldgen.context.context import Context
from worldgen.context.known_world import KnownWorld
from worldgen.game.catalogue import SAVED_KINDS, resolve_types
from worldgen.game.modifier_keys import Modifiers
from worldgen.game.modifiers import SpawnSettings
from worldgen.game.positions import Position
from worldgen.questions.requests.world import SaveRequest
from worldgen.saves.bases import Base, built_pieces
from worldgen.saves.data.objects import SavedObjects
from worldgen.saves.data.records import LONGS
from worldgen.saves.explored import GENERATED, MAP_AXIS_M, ExploredArea, generated_area, seen_area, zones_in_world
from worldgen.saves.player_objects import FINDERS, Bed, PlayerObject, Portal, TamedAnimal, Tombstone, Vehicle
from worldgen.saves.save import Save
from worldgen.saves.terrain_edits import edited_zones

_Thing = TypeVar("_Thing", bound=Base | PlayerObject)


@dataclass(frozen=True)
class Trader:
    """A trader's camp."""

    name: str
    placed: bool  # Whether the game has built the camp.
    # The one camp, or else the candidates. The first candidate that a player finds stays.
    positions: tuple[Position, ...]


@dataclass(frozen=True)
class VisitedPlacement:
    """A variant on a sector in which something is explored or built."""

    variant: str
    sector: int
    go_to: Position
    area_ha: float | None  # None under fog.
    star_multiplier: float


@dataclass(frozen=True)
class SaveSummary:
    """A played world. All is as saved, except biomes and variants. Those are None if the seed is unknown."""

    name: str | None
    day: int
    file_version: int
    saved_by_1_0: bool
    complete: bool  # False if the save lacks a chunk.
    settings: SpawnSettings
    modifiers: Modifiers | None  # None without the world's record.
    objects: int
    zones: int  # The number of generated zones.
    zones_outside_world: int  # A dedicated server keeps 81.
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
    pieces: int  # The number of pieces that players built.
    reshaped_m2: int | None  # Ground that has been dug, raised or levelled. None if its record is damaged.
    explored: ExploredArea
    variants_visited: tuple[str, ...] | None
    sectors_visited: tuple[int, ...] | None  # The numbers of the sectors.
    placements_visited: tuple[VisitedPlacement, ...] | None


def _traders(save: Save, context: Context) -> Iterator[Trader]:
    for trader in resolve_types("traders"):
        if camps := context.keep_clear(save.data.state.locations.locations_of(trader)):
            yield Trader(trader.display_name, bool(camps[0].built), tuple((camp.x, camp.z) for camp in camps))


def _visited(known: KnownWorld, explored: ExploredArea, built: Array) -> Iterator[VisitedPlacement]:
    """A cartography table may be long out of date, so what has been built counts too."""
    stages = known.stages
    seen = np.zeros(len(stages.sectors), np.bool_)
    if explored.source != GENERATED:  # The game generates zones that nobody has reached.
        seen[stages.sectors_on(MAP_AXIS_M, MAP_AXIS_M)[explored.cells]] = True
    seen[stages.sectors_at(built[:, 0], built[:, 2])] = True
    for variant, number in known.assignments:
        if seen[number]:
            sector = known.cells_of_sector(number)
            area_ha = sector.size_ha if known.is_whole else None
            yield VisitedPlacement(variant.name, number, sector.go_to, area_ha, variant.star_multiplier)


def _explored(context: Context, save: Save) -> ExploredArea:
    """Without a map that can be read, all that is known is which zones are generated."""
    if context.characters or isinstance(context.fog_choice, ExploredArea):
        return context.explored
    try:
        return seen_area(save) or generated_area(save)
    except InputError as error:
        warn(f"what is explored is unknown: {error.cause}")
        return generated_area(save)


def _reshaped_m2(objects: SavedObjects) -> int | None:
    try:
        return sum(len(edits.moved) for _, edits in edited_zones(objects))
    except InputError as error:
        warn(f"how much ground is reshaped is unknown: {error}")
        return None


def _with_ground(things: Sequence[_Thing], known: KnownWorld | None) -> tuple[_Thing, ...]:
    if not known:
        return tuple(things)
    sectors = known.sectors_at([thing.x for thing in things], [thing.z for thing in things])
    return tuple(
        replace(thing, biome=sector.biome.display_name, variants=known.variant_names(sector)) if sector else thing
        for thing, sector in zip(things, sectors, strict=True)
    )


def answer(context: Context, request: SaveRequest) -> SaveSummary:
    """Return the summary. Without the seed, the ground is unknown."""
    save, known = context.require_save("a list of what is saved"), context.known if context.given_seed else None
    objects, explored = save.data.objects, _explored(context, save)
    pieces, creators = built_pieces(objects), objects.numbers(LONGS, "creator")
    visited = tuple(_visited(known, explored, pieces.positions)) if known else None
    things = {kind: _with_ground(FINDERS[kind](objects), known) for kind in SAVED_KINDS}
    return SaveSummary(
        name=context.name,
        day=save.day,
        file_version=save.file_version,
        saved_by_1_0=save.saved_by_1_0,
        complete=save.complete,
        settings=save.settings,
        modifiers=save.header.modifiers if save.header else None,
        objects=save.objects,
        zones=save.zones,
        zones_outside_world=save.zones - len(zones_in_world(save)),
        defeated=tuple(save.settings.defeated),
        traders=tuple(_traders(save, context)),
        builders=len(np.unique(creators[creators != 0])),
        pieces=len(pieces),
        reshaped_m2=_reshaped_m2(objects),
        explored=explored,
        variants_visited=None if visited is None else tuple(dict.fromkeys(it.variant for it in visited)),
        sectors_visited=None if visited is None else tuple(sorted({it.sector for it in visited})),
        placements_visited=visited,
        **things,
    )
