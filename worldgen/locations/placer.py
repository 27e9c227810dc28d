"""Running the location types in the game's order, only as far as a question needs."""

import math
import threading
from collections.abc import Callable, Mapping, Sequence

import numpy as np

from worldgen.base.arrays import Array
from worldgen.compiled.lanes import WIDTH
from worldgen.game.biomes import Biome
from worldgen.game.seeds import stable_hash
from worldgen.game.tables.entries import UNLIMITED, ZONE_KINDS, open_ended
from worldgen.game.tables.locations import Location, LocationType, location_types
from worldgen.game.tables.variants import Variant, VariantTable
from worldgen.game.zones import ZONE_M, ZONE_REACH
from worldgen.locations.attempts import DRAWS_AHEAD, PLACED, RULE, Site, Task, place_type
from worldgen.locations.cell_lists import biome_cells, land_cells
from worldgen.rng import new_generator
from worldgen.terrain.discs import Discs
from worldgen.terrain.parameters import TerrainParameters
from worldgen.terrain.rows import biome_rows

_ATTEMPTS = {True: 60_000, False: 12_000}  # By priority.
_NO_SECTORS = np.zeros((0, 0), np.int32)
_NO_SECTORS.flags.writeable = False

Sectors = tuple[Array, int, Mapping[int, Sequence[Variant]]]  # Their grid, their number, and their variants.


def _drawn_biomes(biomes: Biome) -> list[Biome]:
    """Return the list that each outcome of the game's draw among several biomes leads to.

    The draw can never reach the last biome, and the look-up is faulty: Plains yields Black Forest.
    """
    if len(biomes) == 1:
        return [biomes]
    slots: list[Biome] = [Biome.BLACK_FOREST if biome == Biome.PLAINS else biome for biome in biomes]
    return slots[:-1]


def _rule(kind: LocationType, world_seed: int) -> Array:
    nearest_m, farthest_m = zip(open_ended(kind.origin_distance_m), open_ended(kind.centre_distance_m), strict=True)
    mask = kind.mask[0] if kind.mask[0] > 0 else -math.inf, kind.mask[1] if kind.mask[1] < 1 else math.inf
    row = (
        *(kind.order, world_seed + stable_hash(kind.prefab), kind.biomes.value, ZONE_KINDS[kind.zone_kind]),
        *(kind.quantity, _ATTEMPTS[kind.priority], kind.from_centre),
        *(kind.outer_radius_m, ZONE_M / 2 - max(kind.outer_radius_m, kind.inner_radius_m), kind.apart_m, kind.near_m),
        *((max(nearest_m), min(farthest_m)), kind.altitude_m, kind.forest or UNLIMITED, kind.relief_m, mask),
        *(kind.surroundings or (0, 0, 0)),
    )
    return np.array([row], RULE)


def _zone_kinds(terrain: TerrainParameters) -> Array:
    """For locations, a zone is median if its centre has the biome of all eight neighbouring centres."""
    centres_m = np.arange(-ZONE_REACH - 1, ZONE_REACH + 2, dtype=np.float32) * ZONE_M
    biomes = biome_rows(terrain, centres_m, centres_m, clip=False)
    side = len(biomes) - 2
    median = np.all([biomes[j : j + side, i : i + side] == biomes[1:-1, 1:-1] for j, i in np.ndindex(3, 3)], axis=0)
    return np.where(median, ZONE_KINDS["median"], ZONE_KINDS["edge"]).astype(np.uint8)


class Placer:
    """One world's locations. A type depends on all before it, and on none after."""

    def __init__(
        self,
        seed: int,
        terrain: TerrainParameters,
        discs: Discs,
        grids: tuple[Array, Array],
        table: VariantTable,
        sectors: Callable[[], Sectors],
    ) -> None:
        self._seed, (self._biome_grid, self._height_grid), self._sectors = seed, grids, sectors
        self._blockable = {name for variant in table for name in variant.blocked_locations}
        kinds = _zone_kinds(terrain)
        room = np.zeros(sum(kind.quantity for kind in location_types()), PLACED)
        self._site = Site(
            terrain,
            discs,
            _NO_SECTORS,
            kinds,
            np.zeros(kinds.shape, np.bool_),
            room,
            new_generator(),
            np.empty(DRAWS_AHEAD),
        )
        self._kin = np.zeros((2, 3, len(room) + WIDTH), np.float32)  # x, y and z of those kept apart, and kept near.
        self._lists: dict[tuple[Biome, bool], Array] = {}
        self._starts = [0]  # Where each finished type begins among the placed.
        self._lock = threading.Lock()

    def _cells(self, biome: Biome, on_land: bool) -> Array:
        if (biome, on_land) not in self._lists:
            cells = (
                land_cells(self._cells(biome, False), self._height_grid)
                if on_land
                else biome_cells(self._biome_grid, biome.index)
            )
            self._lists[biome, on_land] = cells
        return self._lists[biome, on_land]

    def _allowed(self, kind: LocationType) -> Array:
        if not kind.variant and kind.name not in self._blockable:
            return np.zeros(0, np.bool_)
        grid, sector_count, carried = self._sectors()
        self._site = self._site._replace(sector_grid=grid)
        allowed = np.full(sector_count, not kind.variant)
        for number, variants in carried.items():
            blocked = any(kind.name in variant.blocked_locations for variant in variants)
            allowed[number] = not blocked and kind.variant in (None, *(variant.name for variant in variants))
        return allowed

    def _place(self, kind: LocationType) -> int:
        lists = [self._cells(biome, kind.altitude_m[0] >= 0) for biome in _drawn_biomes(kind.biomes)]
        allowed = self._allowed(kind)
        if not all(map(len, lists)) or (len(allowed) and not allowed.any()):
            return self._starts[-1]
        apart, near = (
            np.array(
                [other is kind or (own is not None and getattr(other, group) == own) for other in location_types()]
            )
            for group in ("apart_group", "near_group")
            for own in [getattr(kind, group)]
        )
        cells = np.concatenate(lists) if len(lists) > 1 else lists[0]
        list_starts = np.cumsum([0, *map(len, lists)])
        scores = np.array([0, 0, -math.inf])
        task = Task(_rule(kind, self._seed), cells, list_starts, len(kind.biomes) > 1, allowed, apart, near, scores)
        return place_type(self._site, task, self._starts[-1], self._kin, np.zeros(2, np.int64))

    def rows_of(self, kind: LocationType) -> Array:
        """Return a type's locations as an array of `PLACED`, in the order made."""
        with self._lock:
            for earlier in location_types()[len(self._starts) - 1 : kind.order + 1]:
                self._starts.append(self._place(earlier))
        return self._site.placed[self._starts[kind.order] : self._starts[kind.order + 1]]

    def locations_of(self, kind: LocationType) -> list[Location]:
        """Return a type's locations in the order made."""
        candidate = kind.has_candidates
        return [
            Location(kind.prefab, kind.display_name, x, y, z, candidate) for _, x, y, z in self.rows_of(kind).tolist()
        ]
