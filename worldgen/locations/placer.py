"""Running the location types in the game's order, only as far as a question needs.

Source: the game's location placement, as described in SeedLab and ported in ValHelp and valheim-wiki.
"""

import functools
import math
import threading
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from worldgen.base.arrays import Array, read_only, record_array
from worldgen.compiled import results
from worldgen.game.biomes import Biome
from worldgen.game.grid import ZONE_M
from worldgen.game.seeds import Seed, stable_hash
from worldgen.game.tables.entries import UNLIMITED, ZONE_KINDS
from worldgen.game.tables.locations import Location, LocationType, location_types
from worldgen.game.tables.variants import Variant, VariantTable, table_text
from worldgen.game.zones import ZONE_REACH
from worldgen.locations.attempts import MOST_CANDIDATES, place_type
from worldgen.locations.cell_lists import CellLists
from worldgen.locations.kin import Kin, kin_of
from worldgen.locations.records import PLACED, RULE, ZONE_CENTRE, PlacingState, TypeTask
from worldgen.locations.relief import new_candidates
from worldgen.rng import new_generator, new_words
from worldgen.terrain.carving import Discs
from worldgen.terrain.parameters import TerrainParameters

_PRIORITY_ATTEMPTS, _DEFAULT_ATTEMPTS = 60_000, 12_000
_ZONES = (2 * ZONE_REACH + 1,) * 2
_NO_SECTORS = read_only(np.zeros((0, 0), np.int32))
_QUICK_TYPES = sum(row.priority for row in location_types())  # They come first, and are not worth a file.


class VariantMap(NamedTuple):
    """Where a world's variants are. Most types never ask, so it is computed only when one does."""

    sector_grid: Array
    sector_count: int
    variants_by_sector: Mapping[int, Sequence[Variant]]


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


def _lists_of(location_type: LocationType) -> list[tuple[Biome, bool]]:
    """Return the lists that a type's zones are drawn from: each one's biome, and whether it holds land only."""
    biomes = [] if location_type.from_centre else _drawn_biomes(location_type.biomes)
    return [(biome, location_type.altitude_m[0] >= 0) for biome in biomes]


@functools.cache
def _rule(location_type: LocationType) -> Array:
    lowest, highest = location_type.mask
    surroundings_m, rings, above_average = location_type.surroundings or (0, 0, 0)
    # It is rounded before it enters any arithmetic.
    radius_m = np.float32(max(location_type.outer_radius_m, location_type.inner_radius_m))
    row = {
        "order": location_type.order,
        "prefab_hash": stable_hash(location_type.prefab),
        "biomes": location_type.biomes.value,
        "zone_kind": ZONE_KINDS[location_type.zone_kind],
        "quantity": location_type.quantity,
        "attempts": _PRIORITY_ATTEMPTS if location_type.priority else _DEFAULT_ATTEMPTS,
        "from_centre": location_type.from_centre,
        "draws_list": len(location_type.biomes) > 1,
        "outer_radius_m": location_type.outer_radius_m,
        "margin_m": ZONE_M / 2 - radius_m,
        "apart_m": location_type.apart_m,
        "near_m": location_type.near_m,
        "distance_m": location_type.ring_m,
        "altitude_m": location_type.altitude_m,
        "forest": location_type.forest or UNLIMITED,
        "relief_m": location_type.relief_m,
        "mask": (lowest if lowest > 0 else -math.inf, highest if highest < 1 else math.inf),
        "surroundings_m": surroundings_m,
        "rings": rings,
        "above_average": above_average,
    }
    return record_array(RULE, [row])


@functools.cache
def _earlier_in_group(location_type: LocationType, group: str) -> list[LocationType]:
    """Return the earlier types that count for one of a type's distance rules."""
    name, earlier = getattr(location_type, group), location_types()[: location_type.order]
    return [other for other in earlier if name is not None and getattr(other, group) == name]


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
        lists: CellLists,
        table: VariantTable,
        variant_map: Callable[[], VariantMap],
        only: Biome | None = None,
        progress: PlacerState | None = None,
    ) -> None:
        self._lists, self._variant_map, self._only = lists, variant_map, only
        self._blockable = {name for variant in table for name in variant.blocked_locations}
        placed = np.zeros(sum(location_type.quantity for location_type in location_types()), PLACED)
        self._state = PlacingState(
            seed=seed,
            terrain=terrain,
            discs=discs,
            sector_grid=_NO_SECTORS,
            zone_kinds=np.zeros(_ZONES, np.uint8),
            occupied=np.zeros(_ZONES, np.bool_),
            centres=np.zeros(math.prod(_ZONES), ZONE_CENTRE),
            placed=placed,
            rng=new_generator(),
            words=new_words(),
        )
        self._candidates = new_candidates(MOST_CANDIDATES)
        self.progress = progress or PlacerState((0,), placed[:0], self._state.occupied.copy())
        placed[: len(self.progress.placed)] = self.progress.placed
        self._lock = threading.Lock()

    @property
    def types_done(self) -> int:
        return len(self.progress.starts) - 1

    def _allowed(self, location_type: LocationType) -> Array:
        if not location_type.variant and location_type.name not in self._blockable:
            return np.zeros(0, np.bool_)
        grid, sector_count, variants_by_sector = self._variant_map()
        self._state = self._state._replace(sector_grid=grid)
        allowed = np.full(sector_count, not location_type.variant)
        for number, variants in variants_by_sector.items():
            allowed[number] = location_type.belongs(variants) and not location_type.blockers(variants)
        return allowed

    def _kin(self, location_type: LocationType, group: str) -> Kin:
        earlier = [self.rows_of(other) for other in _earlier_in_group(location_type, group)]
        return kin_of(earlier, location_type.quantity)

    def _place(self, location_type: LocationType) -> int:
        if self._only and not location_type.biomes & self._only:
            return self.progress.starts[-1]
        lists = [self._lists.cells(biome, on_land=on_land) for biome, on_land in _lists_of(location_type)]
        allowed = self._allowed(location_type)
        if not all(map(len, lists)) or (len(allowed) and not allowed.any()):
            return self.progress.starts[-1]
        task = TypeTask(
            rules=_rule(location_type),
            cells=lists[0] if len(lists) == 1 else np.concatenate([np.empty(0, np.int32), *lists]),
            list_starts=np.cumsum([0, *map(len, lists)], dtype=np.int64),
            allowed=allowed,
        )
        kin = self._kin(location_type, "apart_group"), self._kin(location_type, "near_group")
        return place_type(self._state, task, kin, self._candidates, self.progress.starts[-1])

    def _advance(self, location_type: LocationType) -> None:
        """Place the next type. It counts whole or not at all, since Ctrl-C can come at any step."""
        self._state.occupied[:] = self.progress.occupied
        stop = self._place(location_type)
        starts = *self.progress.starts, stop
        self.progress = PlacerState(starts, self._state.placed[:stop], self._state.occupied.copy())

    def prepare(self, last: int) -> None:
        """Make the cell lists of all types up to an order on all threads, since placing itself can use only one."""
        unplaced = location_types()[self.types_done : last + 1]
        self._lists.prepare(wanted for location_type in unplaced for wanted in _lists_of(location_type))

    def rows_of(self, location_type: LocationType) -> Array:
        """Return a type's locations as an array of `PLACED`, in the order made."""
        for earlier in location_types()[self.types_done : location_type.order + 1]:
            with self._lock:  # Type by type, so that a thread that wants the temple does not wait for all the rest.
                if self.types_done == earlier.order:
                    self._advance(earlier)
        starts, placed, _ = self.progress
        return placed[starts[location_type.order] : starts[location_type.order + 1]]

    def locations_of(self, location_type: LocationType) -> list[Location]:
        """Return a type's locations in the order made."""
        return [
            Location(location_type.prefab, location_type.display_name, x, y, z, location_type.has_candidates)
            for _, x, y, z in self.rows_of(location_type).tolist()
        ]


class LocationCache:
    """Keeps a world's locations on disk for later runs. Placing them is the longest step of most questions."""

    def __init__(self, seed: Seed, table: VariantTable) -> None:
        self._question = f"locations of {seed.value}, version {seed.worldgen_version}, {table_text(table)!a}"
        self._types_kept = 0

    def recall(self) -> PlacerState | None:
        """Return how far earlier runs have come."""
        return results.recall(self._question)

    def place_and_keep(self, placer: Placer, last: int) -> None:
        """Place all types up to an order, and keep them if that took any time."""
        if last >= max(placer.types_done, _QUICK_TYPES):
            placer.rows_of(location_types()[last])
            if self._types_kept < placer.types_done:  # Another thread may have waited for the same types.
                self._types_kept = placer.types_done
                results.keep(self._question, placer.progress)
