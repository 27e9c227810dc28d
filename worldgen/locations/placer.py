"""Running the location types in the game's order, only as far as a question needs.

Source: the game's location placement, as described in SeedLab and ported in ValHelp and valheim-wiki.
"""

import functools
import math
import threading
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from worldgen.base.arrays import Array, record_array
from worldgen.compiled.lanes import WIDTH
from worldgen.game.biomes import Biome
from worldgen.game.seeds import stable_hash
from worldgen.game.tables.entries import UNLIMITED, ZONE_KINDS
from worldgen.game.tables.locations import Location, LocationType, location_types
from worldgen.game.tables.variants import Variant, VariantTable
from worldgen.game.zones import ZONE_M, ZONE_REACH
from worldgen.locations.attempts import DRAWS_AHEAD, PLACED, RULE, PlacingState, TypeTask, place_type
from worldgen.locations.cell_lists import CellLists
from worldgen.rng import new_generator
from worldgen.terrain.carving import Discs
from worldgen.terrain.grid_biomes import lowland_rows
from worldgen.terrain.parameters import TerrainParameters

_PRIORITY_ATTEMPTS, _DEFAULT_ATTEMPTS = 60_000, 12_000
_NO_SECTORS = np.zeros((0, 0), np.int32)
_NO_SECTORS.flags.writeable = False


class VariantMap(NamedTuple):
    """Where a world's variants are. Most types never ask, so it is computed only when one does."""

    sector_grid: Array
    sector_count: int
    carried: Mapping[int, Sequence[Variant]]  # By sector number.


class PlacerState(NamedTuple):
    """How far a placer has come, and all that another of the same world needs to go on from there."""

    starts: tuple[int, ...]  # Where each finished type begins among the placed, and where the next will.
    placed: Array
    occupied: Array


def _drawn_biomes(biomes: Biome) -> list[Biome]:
    """Return the list that each outcome of the game's draw among several biomes leads to.

    The draw can never reach the last biome, and the look-up is faulty: Plains yields Black Forest.
    """
    if len(biomes) == 1:
        return [biomes]
    slots: list[Biome] = [Biome.BLACK_FOREST if biome == Biome.PLAINS else biome for biome in biomes]
    return slots[:-1]


def _lists_of(kind: LocationType) -> list[tuple[Biome, bool]]:
    """Return the lists that a type's zones are drawn from: each one's biome, and whether it holds land only."""
    return [] if kind.from_centre else [(biome, kind.altitude_m[0] >= 0) for biome in _drawn_biomes(kind.biomes)]


def _rule(kind: LocationType, world_seed: int) -> Array:
    mask = kind.mask[0] if kind.mask[0] > 0 else -math.inf, kind.mask[1] if kind.mask[1] < 1 else math.inf
    surroundings_m, rings, above_average = kind.surroundings or (0, 0, 0)
    radius_m = np.float32(max(kind.outer_radius_m, kind.inner_radius_m))  # Rounded before it enters any arithmetic.
    row = {
        "order": kind.order,
        "seed": world_seed + stable_hash(kind.prefab),
        "biomes": kind.biomes.value,
        "zone_kind": ZONE_KINDS[kind.zone_kind],
        "quantity": kind.quantity,
        "attempts": _PRIORITY_ATTEMPTS if kind.priority else _DEFAULT_ATTEMPTS,
        "from_centre": kind.from_centre,
        "outer_radius_m": kind.outer_radius_m,
        "margin_m": ZONE_M / 2 - radius_m,
        "apart_m": kind.apart_m,
        "near_m": kind.near_m,
        "distance_m": kind.ring_m,
        "altitude_m": kind.altitude_m,
        "forest": kind.forest or UNLIMITED,
        "relief_m": kind.relief_m,
        "mask": mask,
        "surroundings_m": surroundings_m,
        "rings": rings,
        "above_average": above_average,
    }
    return record_array(RULE, [row])


@functools.cache
def _kin_types(kind: LocationType, group: str) -> Array:
    """Return, by type, which count for one of a type's distance rules: itself, and the others of its group."""
    own = getattr(kind, group)
    return np.array([other is kind or (own is not None and getattr(other, group) == own) for other in location_types()])


def zone_kinds_of(terrain: TerrainParameters) -> Array:
    """For locations, a zone is median if its centre has the biome of all eight neighbouring centres."""
    centres_m = np.arange(-ZONE_REACH - 1, ZONE_REACH + 2, dtype=np.float32) * ZONE_M
    biomes = lowland_rows(terrain, centres_m, centres_m, clip=False).biomes
    side = len(biomes) - 2
    median = np.all([biomes[j : j + side, i : i + side] == biomes[1:-1, 1:-1] for j, i in np.ndindex(3, 3)], axis=0)
    return np.where(median, ZONE_KINDS["median"], ZONE_KINDS["edge"]).astype(np.uint8)


class Placer:
    """One world's locations. A type depends on all before it, and on none after.

    With `only`, other biomes' types are left out. That is quicker, and wrong where one of those takes a zone first.
    """

    def __init__(
        self,
        *,
        seed: int,
        terrain: TerrainParameters,
        discs: Discs,
        zone_kinds: Array,
        lists: CellLists,
        table: VariantTable,
        variant_map: Callable[[], VariantMap],
        only: Biome | None = None,
        headway: PlacerState | None = None,
    ) -> None:
        self._seed, self._lists, self._variant_map, self._only = seed, lists, variant_map, only
        self._blockable = {name for variant in table for name in variant.blocked_locations}
        room = np.zeros(sum(kind.quantity for kind in location_types()), PLACED)
        self._state = PlacingState(
            terrain=terrain,
            discs=discs,
            sector_grid=_NO_SECTORS,
            zone_kinds=zone_kinds,
            occupied=np.zeros(zone_kinds.shape, np.bool_),
            placed=room,
            rng=new_generator(),
            units=np.empty(DRAWS_AHEAD),
        )
        self._kin = np.zeros((2, 3, len(room) + WIDTH), np.float32)  # x, y and z of those kept apart, and kept near.
        self.headway = headway or PlacerState((0,), room[:0], self._state.occupied.copy())
        room[: len(self.headway.placed)] = self.headway.placed
        self._lock = threading.Lock()

    @property
    def types_done(self) -> int:
        """How many types are placed."""
        return len(self.headway.starts) - 1

    def _allowed(self, kind: LocationType) -> Array:
        if not kind.variant and kind.name not in self._blockable:
            return np.zeros(0, np.bool_)
        grid, sector_count, carried = self._variant_map()
        self._state = self._state._replace(sector_grid=grid)
        allowed = np.full(sector_count, not kind.variant)
        for number, variants in carried.items():
            allowed[number] = kind.belongs(variants) and not kind.blockers(variants)
        return allowed

    def _place(self, kind: LocationType) -> int:
        if self._only and not kind.biomes & self._only:
            return self.headway.starts[-1]
        lists = [self._lists.cells(biome, on_land=on_land) for biome, on_land in _lists_of(kind)]
        allowed = self._allowed(kind)
        if not all(map(len, lists)) or (len(allowed) and not allowed.any()):
            return self.headway.starts[-1]
        task = TypeTask(
            rules=_rule(kind, self._seed),
            cells=lists[0] if len(lists) == 1 else np.concatenate([np.empty(0, np.int32), *lists]),
            list_starts=np.cumsum([0, *map(len, lists)]),
            draws_list=len(kind.biomes) > 1,
            allowed=allowed,
            kept_apart=_kin_types(kind, "apart_group"),
            kept_near=_kin_types(kind, "near_group"),
            scores=np.array([0, 0, -math.inf]),
        )
        return place_type(self._state, task, self.headway.starts[-1], self._kin, np.zeros(2, np.int64))

    def _advance(self, kind: LocationType) -> None:
        """Place the next type. It counts whole or not at all, since Ctrl-C can come at any step."""
        self._state.occupied[:] = self.headway.occupied
        stop = self._place(kind)
        self.headway = PlacerState((*self.headway.starts, stop), self._state.placed[:stop], self._state.occupied.copy())

    def prepare(self, last: int) -> None:
        """Make the cell lists of all types up to an order on all threads, since placing itself can use only one."""
        unplaced = location_types()[self.types_done : last + 1]
        self._lists.prepare(wanted for kind in unplaced for wanted in _lists_of(kind))

    def rows_of(self, kind: LocationType) -> Array:
        """Return a type's locations as an array of `PLACED`, in the order made."""
        for earlier in location_types()[self.types_done : kind.order + 1]:
            with self._lock:  # Type by type, so that a thread that wants the temple does not wait for all the rest.
                if self.types_done == earlier.order:
                    self._advance(earlier)
        starts, placed, _ = self.headway
        return placed[starts[kind.order] : starts[kind.order + 1]]

    def locations_of(self, kind: LocationType) -> list[Location]:
        """Return a type's locations in the order made."""
        candidate = kind.has_candidates
        return [
            Location(prefab=kind.prefab, name=kind.display_name, x=x, y=y, z=z, candidate=candidate)
            for _, x, y, z in self.rows_of(kind).tolist()
        ]
