"""The ground on a grid whose biomes are known, in the same bands and tiles as the biomes.

Each of the `HeightNoises` is found in a way that suits a grid, and only where a biome needs it: noises by strips of 16
columns, water by 64 m cells, and cliffs for the few mountain points, packed 16 at a time.
"""

from typing import NamedTuple

import numpy as np

from worldgen.base.arrays import Array, Array1, Array2, Array3
from worldgen.compiled.jit import inline, kernel, routine
from worldgen.compiled.lanes import (
    WIDTH,
    Floats,
    Ints,
    any_lane,
    lane_numbers,
    load,
    padded,
    set_lanes,
    splat,
    store,
    where,
)
from worldgen.compiled.threads import in_chunks
from worldgen.game.biomes import ASHLANDS, MEADOWS, MISTLANDS, MOUNTAIN, OCEAN, SWAMP
from worldgen.game.grid import OUTSIDE_GRID_HEIGHT_M, WORLD_RADIUS_M
from worldgen.terrain.ashlands import crags_strip
from worldgen.terrain.base_height import Layers
from worldgen.terrain.carving import NO_RUN, Discs, RiverInfluence, disc_cell, first_run_at, water_at
from worldgen.terrain.fastnoise import CellPoints, new_cell_points
from worldgen.terrain.grid_biomes import TILE_ROWS, BiomesAndBase, in_world, new_tile, tile_layers, tiled
from worldgen.terrain.heights import (
    CARVED,
    SURFACE_LAYERS,
    GroundSample,
    HeightNoises,
    Roughness,
    cliffs_at,
    detail_coordinate,
    ground_from,
    is_among,
    roughness_at,
    roughness_from,
    spire_arguments,
    spires_from,
    surface_arguments,
)
from worldgen.terrain.parameters import TerrainParameters
from worldgen.terrain.perlin import perlin_strip, prepare_rows


class Band(NamedTuple):
    """Up to 64 rows of a grid. Both axes fill whole lanes, `biomes` is [row, column], and the rest is `tiled`."""

    xs: Array1[np.float32]
    zs: Array1[np.float32]
    biomes: Array2[np.uint8]
    base: Array1[np.float32]
    weights: Array1[np.float32]  # These two are the `RiverInfluence`.
    widths_m: Array1[np.float32]  # Where the weight is 0, the width is unwritten and has no effect.
    cliffs: Array1[np.float64]  # Written only in the Mountain.


class PendingPoints(NamedTuple):
    """Up to 16 points of a band that are to be worked on together."""

    x: Array1[np.float32]
    z: Array1[np.float32]
    places: Array1[np.int64]  # As `tiled` gives them.


def _new_pending() -> PendingPoints:
    return PendingPoints(x=np.zeros(WIDTH, np.float32), z=np.zeros(WIDTH, np.float32), places=np.zeros(WIDTH, np.int64))


@inline
def _add_point(pending: PendingPoints, count: int, band: Band, row: int, column: int) -> int:
    """Put a point behind `count` others. Return the new count."""
    pending.x[count], pending.z[count] = band.xs[column], band.zs[row]
    pending.places[count] = tiled(row, column)
    return count + 1


@inline
def _write_out(values: Floats, pending: PendingPoints, count: int, out: Array) -> None:
    """Write each pending point's value to its place."""
    for lane in range(count):
        out[pending.places[lane]] = values[lane]


@routine
def _water_pending(discs: Discs, band: Band, pending: PendingPoints, count: int) -> None:
    water = water_at(discs, load(pending.x, 0), load(pending.z, 0), lane_numbers() < count)
    _write_out(water.weight, pending, count, band.weights)
    _write_out(water.width_m, pending, count, band.widths_m)


@kernel
def _fill_water(
    discs: Discs, band: Band, row_starts: Array1[np.int64], column_starts: Array1[np.int64], pending: PendingPoints
) -> None:
    """Write a band's water. Each pair of starts bounds the points of one 64 m cell, which meet the same discs."""
    for j in range(len(row_starts) - 1):
        for i in range(len(column_starts) - 1):
            x, z = band.xs[column_starts[i]], band.zs[row_starts[j]]
            if max(abs(x), abs(z)) > WORLD_RADIUS_M + 100:  # So far out, a cell holds no point of the world.
                continue
            if first_run_at(discs, x, z) == NO_RUN:
                continue
            count = 0
            for row in range(row_starts[j], row_starts[j + 1]):
                for column in range(column_starts[i], column_starts[i + 1]):
                    if is_among(band.biomes[row, column], CARVED):
                        count = _add_point(pending, count, band, row, column)
                        if count == WIDTH:
                            _water_pending(discs, band, pending, count)
                            count = 0
            if count:
                _water_pending(discs, band, pending, count)


@kernel
def _cell_starts(axis: Array1[np.float32], starts: Array1[np.int64]) -> int:
    count = 0
    for index in range(len(axis)):
        if index == 0 or disc_cell(axis[index]) != disc_cell(axis[index - 1]):
            starts[count], count = index, count + 1
    starts[count] = len(axis)
    return count + 1


def _starts_of_cells(axis: Array) -> Array:
    """Return where along an axis another 64 m cell begins, and then its length."""
    starts = np.empty(len(axis) + 1, np.int64)
    return starts[: _cell_starts(axis, starts)]


class _Strips(NamedTuple):
    """Room for the noises of one tile."""

    rows: Array3[np.float32]  # As `new_tile` gives them: the layers of the roughness, then those of the spires.
    tile: Array2[np.float32]
    crags: Array1[np.float64]
    cell_points: CellPoints
    wanted: Array1[np.int64]  # Room for row numbers.


@inline
def _fill_cliffs(terrain: TerrainParameters, band: Band, pending: PendingPoints) -> None:
    count = 0
    for row in range(len(band.biomes)):
        for first in range(0, len(band.xs), WIDTH):
            for lane in set_lanes(load(band.biomes[row], first) == MOUNTAIN):
                count = _add_point(pending, count, band, row, first + lane)
                if count == WIDTH:
                    _write_out(cliffs_at(terrain, load(pending.x, 0), load(pending.z, 0)), pending, count, band.cliffs)
                    count = 0
    if count:
        _write_out(cliffs_at(terrain, load(pending.x, 0), load(pending.z, 0)), pending, count, band.cliffs)


@inline
def _arguments(terrain: TerrainParameters, coordinate: Floats) -> Layers:
    detail = detail_coordinate(terrain, coordinate, MEADOWS)  # Only the Swamp has another.
    return surface_arguments(detail) + spire_arguments(detail)


@inline
def _rows_with(band: Band, column: int, biomes: int, rows: Array) -> int:
    """List the rows in which a tile has any of some biomes. Return their number."""
    count = 0
    for row in range(len(band.biomes)):
        rows[count] = row
        count += any_lane(is_among(load(band.biomes[row], column), biomes))
    return count


@inline
def _fill_strips(terrain: TerrainParameters, band: Band, column: int, coarse: bool, strips: _Strips) -> None:
    present = splat(0)
    for row in range(len(band.biomes)):
        present |= 1 << load(band.biomes[row], column)
    x, wanted = load(band.xs, column), strips.wanted
    arguments = _arguments(terrain, x)
    for biomes, first, stop in ((CARVED, 0, SURFACE_LAYERS), (1 << MISTLANDS, SURFACE_LAYERS, len(arguments))):
        if any_lane(present & biomes != 0):
            count = _rows_with(band, column, biomes, wanted)
            for layer in range(first, stop):
                perlin_strip(arguments[layer], strips.rows[layer], wanted[:count], strips.tile[layer])
    if any_lane(present & 1 << ASHLANDS != 0):
        count = _rows_with(band, column, 1 << ASHLANDS, wanted)
        crags_strip(terrain, x, band.zs, wanted[:count], coarse, strips.cell_points, strips.crags)


@inline
def _height_noises(
    terrain: TerrainParameters, band: Band, row: int, column: int, biome: Ints, strips: _Strips
) -> HeightNoises:
    """Lanes whose biome does not use a noise hold leftovers of other tiles."""
    none, index = splat(0.0), tiled(row, column)
    roughness, water, spires = Roughness(none, none, none), RiverInfluence(none, none), none
    if any_lane(is_among(biome, CARVED)):
        water = RiverInfluence(load(band.weights, index), load(band.widths_m, index))
        if any_lane(biome == SWAMP):
            x, z = load(band.xs, column), splat(band.zs[row])
            roughness = roughness_at(detail_coordinate(terrain, x, biome), detail_coordinate(terrain, z, biome))
        else:
            roughness = roughness_from((*tile_layers(strips.tile, 0, row), load(strips.tile[4], row * WIDTH)))
        if any_lane(biome == MISTLANDS):
            spires = spires_from(tile_layers(strips.tile, SURFACE_LAYERS, row))
    return HeightNoises(
        roughness=roughness,
        water=water,
        spires=spires,
        cliffs=load(band.cliffs, index) if any_lane(biome == MOUNTAIN) else none,
        crags=load(strips.crags, row * WIDTH),
    )


@kernel
def _ground_band(
    terrain: TerrainParameters, band: Band, coarse: bool, pending: PendingPoints, strips: _Strips, out: GroundSample
) -> None:
    _fill_cliffs(terrain, band, pending)
    for start in range(0, len(band.zs), WIDTH):
        for layer, argument in enumerate(_arguments(terrain, load(band.zs, start))):
            prepare_rows(argument, strips.rows[layer], start)
    for column in range(0, len(band.xs), WIDTH):
        x = load(band.xs, column)
        _fill_strips(terrain, band, column, coarse, strips)
        for row in range(len(band.biomes)):
            z, height_m, mask = splat(band.zs[row]), splat(OUTSIDE_GRID_HEIGHT_M), splat(1.0)
            inside = in_world(x, z)
            if any_lane(inside):
                base, biome = load(band.base, tiled(row, column)), load(band.biomes[row], column)
                noises = _height_noises(terrain, band, row, column, biome, strips)
                ground_m, mask = ground_from(terrain, x, z, inside, base, biome, noises, coarse)
                height_m = where(inside, ground_m, height_m)
            store(out.height_m[row], column, height_m)
            if len(out.mask):
                store(out.mask[row], column, mask)


def ground_rows(
    terrain: TerrainParameters,
    discs: Discs,
    xs: Array,
    zs: Array,
    lowland: BiomesAndBase,
    *,
    masks: bool = False,
    coarse: bool = False,
) -> GroundSample:
    """Return the ground: -1000 m outside the world. Masks are empty unless asked for."""
    columns, column_starts = padded(xs), _starts_of_cells(xs.copy())
    heights = np.empty((len(zs), len(columns)), np.float32)
    mask = np.empty((len(zs) if masks else 0, len(columns)), np.float32)

    def work(part: slice) -> None:
        biomes = np.full(heights[part].shape, OCEAN, np.uint8)
        biomes[:, : len(xs)] = lowland.biomes[part]
        base = lowland.base[part.start // TILE_ROWS]
        weights, widths_m, cliffs = np.zeros_like(base), np.empty_like(base), np.empty(len(base))
        band = Band(columns, padded(zs[part]), biomes, base, weights, widths_m, cliffs)
        _fill_water(discs, band, _starts_of_cells(band.zs[: len(biomes)]), column_starts, _new_pending())
        strips = _Strips(*new_tile(), np.zeros(TILE_ROWS * WIDTH), new_cell_points(), np.empty(TILE_ROWS, np.int64))
        _ground_band(terrain, band, coarse, _new_pending(), strips, GroundSample(heights[part], mask[part]))

    in_chunks(work, len(zs), TILE_ROWS)
    return GroundSample(np.ascontiguousarray(heights[:, : len(xs)]), np.ascontiguousarray(mask[:, : len(xs)]))
