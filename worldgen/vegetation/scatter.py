"""The game's vegetation pass over many zones, run only as far as the wanted entries need."""

import weakref
from collections import defaultdict
from collections.abc import Callable, Collection
from typing import Annotated, NamedTuple

import numpy as np

from worldgen.base.arrays import Array, Array1, Array2, record_array
from worldgen.compiled.jit import inline, kernel
from worldgen.compiled.threads import in_chunks
from worldgen.game.grid import ZONE_M
from worldgen.game.tables.locations import LocationType
from worldgen.game.tables.vegetation import vegetation_entries
from worldgen.game.zones import zones_of
from worldgen.rng import new_generator
from worldgen.stages import Stages
from worldgen.stages.lazy_surface import LazySurface, lazy_surface, moved_to
from worldgen.stages.shaping import MODIFIER, locations_near, modifiers_of
from worldgen.vegetation.footprints import OBSTACLE, Footprints, shape_table, shipped_footprints
from worldgen.vegetation.place_entry import OBJECT, RULE, ZoneLocation, ZoneWork, rule_values, run_entry

_TILE = 16  # Zones along each side of what one thread takes at a time.
_SHAPED_MARGIN_M = 20.0  # Around a zone. Groups spill over its border, and so do the tests of the relief.


class Tile(NamedTuple):
    """Some zones that lie together, and room for one thread's work on them."""

    zones: Array2[np.int64]  # Columns of x and z.
    locations: Array2[np.float64]  # [zone, field of `ZoneLocation`]
    modifiers: Annotated[Array, MODIFIER]
    seed: int
    rng: Array1[np.int64]
    surface: LazySurface
    capsules: Array2[np.float64]
    obstacles: Annotated[Array, OBSTACLE]
    obstacle_count: Array1[np.int64]


@inline
def work_on(tile: Tile, number: int) -> ZoneWork:
    """Return one of a tile's zones, with nothing in it yet."""
    zone = tile.zones[number, 0], tile.zones[number, 1]
    x, z, cleared_m, solid_m = tile.locations[number]
    tile.obstacle_count[0] = 0
    return ZoneWork(
        zone=zone,
        seed=tile.seed,
        rng=tile.rng,
        surface=moved_to(tile.surface, zone, tile.modifiers, _SHAPED_MARGIN_M),
        location=ZoneLocation(x, z, cleared_m, solid_m),
        capsules=tile.capsules,
        obstacles=tile.obstacles,
        obstacle_count=tile.obstacle_count,
    )


@kernel
def _run_zones(
    tile: Tile,
    first: int,
    rules: Annotated[Array, RULE],
    allowed: Array2[np.bool_],
    kept: Array1[np.bool_],
    out: Annotated[Array, OBJECT],
) -> tuple[int, int]:
    """Run zones until `out` is half full. Return the next zone's number, and the number of objects.

    `allowed` is [entry, sector], and `kept` says which entries' objects are wanted.
    """
    number, count = first, 0
    while number < len(tile.zones) and count < len(out) // 2:
        work = work_on(tile, number)
        for rule in rules:
            count += run_entry(work, rule, allowed[rule.entry], out[count:]) * kept[rule.entry]
        number += 1
    return number, count


_allowed = weakref.WeakKeyDictionary[Stages, Array]()


def allowed_by_sector(stages: Stages) -> Array:
    """Return which entry may centre a group in which sector. It is worked out once for each world."""
    if stages not in _allowed:
        _allowed[stages] = _allowed_by_sector(stages)
    return _allowed[stages]


def _allowed_by_sector(stages: Stages) -> Array:
    entries, shape = vegetation_entries(stages.table), (-1, len(stages.sectors))
    at_home = np.repeat([entry.belongs(()) for entry in entries], len(stages.sectors)).reshape(shape)
    blocked, sectors_of = np.zeros_like(at_home), defaultdict(list)
    for variant, number in stages.assignments:
        sectors_of[variant.name].append(number)
    for variant in stages.table:
        at_home[np.ix_([entry.belongs([variant]) for entry in entries], sectors_of[variant.name])] = True
        blocked[np.ix_([bool(entry.blockers([variant])) for entry in entries], sectors_of[variant.name])] = True
    return at_home & ~blocked


def _zone_locations(located: dict[LocationType, Array], zones: Array, footprints: Footprints) -> Array:
    by_zone = {}
    for location_type, rows in located.items():
        cleared_m = np.float32(location_type.outer_radius_m) * location_type.clears_vegetation
        solid_m = footprints.location_radii_m.get(location_type.prefab, 0)
        for i, j, place in zip(*zones_of([rows["x"], rows["z"]]).tolist(), rows[["x", "z"]].tolist(), strict=True):
            by_zone[i, j] = *place, cleared_m, solid_m
    return np.array([by_zone.get((i, j), (0, 0, 0, 0)) for i, j in zones.tolist()], float)


class Scatterer:
    """The pass over one world. `wanted` are positions in `vegetation_entries`, and None is all of them."""

    def __init__(
        self, stages: Stages, wanted: Collection[int] | None = None, footprints: Footprints | None = None
    ) -> None:
        self._stages, entries = stages, vegetation_entries(stages.table)
        self._footprints = footprints or shipped_footprints()
        shapes = shape_table(self._footprints)
        rules = record_array(RULE, (rule_values(index, entry, shapes) for index, entry in enumerate(entries)))
        self._kept = np.isin(rules["entry"], rules["entry"] if wanted is None else list(wanted))
        may_block = (rules["shape_reach_m"] > 0) & (rules["entry"] < rules["entry"][self._kept].max(initial=0))
        self.rules, self.allowed = rules[self._kept | may_block], allowed_by_sector(stages)
        self._capsules, self.most_objects = shapes.capsules, sum(entry.most_objects for entry in entries) + 1

    def by_tile(self, zones: Array, work: Callable[[Tile], Array]) -> list[Array]:
        """Return the results of some work on each tile of some zones, which is spread over all threads."""
        located = locations_near(self._stages, zones)
        modifiers, locations = modifiers_of(located), _zone_locations(located, zones, self._footprints)
        corners, tile_of = np.unique(zones // _TILE, axis=0, return_inverse=True)
        results = [np.empty(0)] * len(corners)

        def run(part: slice) -> None:
            in_tile, middle_m = tile_of.ravel() == part.start, (corners[part.start] + 0.5) * _TILE * ZONE_M
            away_m = np.maximum(abs(modifiers["x"] - middle_m[0]), abs(modifiers["z"] - middle_m[1]))
            near = modifiers[away_m < (_TILE / 2 + 2) * ZONE_M]
            tile = Tile(
                zones=zones[in_tile].astype(np.int64),
                locations=locations[in_tile],
                modifiers=near,
                seed=self._stages.seed.value,
                rng=new_generator(),
                surface=lazy_surface(self._stages, near),
                capsules=self._capsules,
                obstacles=np.empty(self.most_objects, OBSTACLE),
                obstacle_count=np.zeros(1, np.int64),
            )
            results[part.start] = work(tile)

        in_chunks(run, len(corners), 1)
        return results

    def _run_tile(self, tile: Tile) -> Array:
        buffer, done, parts = np.empty(2 * self.most_objects, OBJECT), 0, []
        while done < len(tile.zones):
            done, count = _run_zones(tile, done, self.rules, self.allowed, self._kept, buffer)
            parts.append(buffer[:count].copy())
        return np.concatenate(parts)

    def objects_in(self, zones: Array) -> Array:
        """Return the wanted objects of some zones, which are columns of x and z, as an array of `OBJECT`."""
        return np.concatenate([np.empty(0, OBJECT), *self.by_tile(zones, self._run_tile)])


def scatter(stages: Stages, first: tuple[int, int], columns: int, rows: int) -> Array:
    """Return all objects of a block of zones, from its south-western one."""
    return Scatterer(stages).objects_in(np.argwhere(np.ones((rows, columns)))[:, ::-1] + first)
