"""The ground on a grid whose biomes are known, in the same bands and tiles as those.

Each of the `HeightNoises` is found in a way that suits a grid, and only where a biome needs it: noises by strips of 16
columns, water by 64 m cells, and cliffs for the few mountain points, packed 16 at a time.
"""

from typing import NamedTuple

import numpy as np

from worldgen.base.arrays import Array
from worldgen.compiled.jit import inline, kernel
from worldgen.compiled.lanes import (
    WIDTH,
    Floats,
    Ints,
    any_lane,
    load,
    padded,
    set_lanes,
    splat,
    store,
    where,
)
from worldgen.compiled.threads import in_chunks
from worldgen.game.biomes import ASHLANDS, MEADOWS, MISTLANDS, MOUNTAIN, OCEAN, SWAMP
from worldgen.game.grid import OUTSIDE_GRID_HEIGHT_M
from worldgen.terrain.ashlands import crags_strip
from worldgen.terrain.band import Band, PendingPoints, add_point, hand_out, new_waiting
from worldgen.terrain.base_height import Layers
from worldgen.terrain.carving import Discs, RiverInfluence
from worldgen.terrain.fastnoise import CellPoints, new_cell_points
from worldgen.terrain.grid_biomes import TILE_ROWS, BiomesAndBase, in_world, new_tile, tile_layers, tiled
from worldgen.terrain.grid_rivers import fill_water, starts_of_cells
from worldgen.terrain.heights import (
    CARVED,
    SURFACE_LAYERS,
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
from worldgen.terrain.points import GroundSample


class _Strips(NamedTuple):
    """Room for the noises of one tile."""

    rows: Array  # As `new_tile` gives them: the layers of the roughness, then those of the spires.
    tile: Array
    crags: Array
    cell_points: CellPoints
    wanted: Array  # Room for row numbers.


@inline
def _fill_cliffs(terrain: TerrainParameters, band: Band, waiting: PendingPoints) -> None:
    count = 0
    for row in range(len(band.biomes)):
        for first in range(0, len(band.xs), WIDTH):
            for lane in set_lanes(load(band.biomes[row], first) == MOUNTAIN):
                count = add_point(waiting, count, band, row, first + lane)
                if count == WIDTH:
                    hand_out(cliffs_at(terrain, load(waiting.x, 0), load(waiting.z, 0)), waiting, count, band.cliffs)
                    count = 0
    if count:
        hand_out(cliffs_at(terrain, load(waiting.x, 0), load(waiting.z, 0)), waiting, count, band.cliffs)


@inline
def _arguments(terrain: TerrainParameters, coordinate: Floats) -> Layers:
    detail = detail_coordinate(terrain, coordinate, MEADOWS)  # Only the Swamp has another.
    return surface_arguments(detail) + spire_arguments(detail)


@inline
def _rows_with(band: Band, column: int, biomes: int, room: Array) -> int:
    """List the rows in which a tile has any of some biomes. Return their number."""
    count = 0
    for row in range(len(band.biomes)):
        room[count] = row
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
def _features(
    terrain: TerrainParameters, band: Band, row: int, column: int, biome: Ints, strips: _Strips
) -> HeightNoises:
    """Lanes whose biome does not use a feature hold leftovers of other tiles."""
    none, at = splat(0.0), tiled(row, column)
    roughness, water, spires = Roughness(none, none, none), RiverInfluence(none, none), none
    if any_lane(is_among(biome, CARVED)):
        water = RiverInfluence(load(band.weights, at), load(band.widths_m, at))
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
        cliffs=load(band.cliffs, at) if any_lane(biome == MOUNTAIN) else none,
        crags=load(strips.crags, row * WIDTH),
    )


@kernel
def _ground_band(
    terrain: TerrainParameters, band: Band, coarse: bool, waiting: PendingPoints, strips: _Strips, out: GroundSample
) -> None:
    _fill_cliffs(terrain, band, waiting)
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
                features = _features(terrain, band, row, column, biome, strips)
                ground_m, mask = ground_from(terrain, x, z, inside, base, biome, features, coarse)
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
    columns, column_starts = padded(xs), starts_of_cells(xs.copy())
    heights = np.empty((len(zs), len(columns)), np.float32)
    mask = np.empty((len(zs) if masks else 0, len(columns)), np.float32)

    def work(part: slice) -> None:
        biomes = np.full(heights[part].shape, OCEAN, np.uint8)
        biomes[:, : len(xs)] = lowland.biomes[part]
        base = lowland.base[part.start // TILE_ROWS]
        weights, widths_m, cliffs = np.zeros_like(base), np.empty_like(base), np.empty(len(base))
        band = Band(columns, padded(zs[part]), biomes, base, weights, widths_m, cliffs)
        fill_water(discs, band, column_starts)
        strips = _Strips(*new_tile(), np.zeros(TILE_ROWS * WIDTH), new_cell_points(), np.empty(TILE_ROWS, np.int64))
        _ground_band(terrain, band, coarse, new_waiting(), strips, GroundSample(heights[part], mask[part]))

    in_chunks(work, len(zs), TILE_ROWS)
    return GroundSample(np.ascontiguousarray(heights[:, : len(xs)]), np.ascontiguousarray(mask[:, : len(xs)]))
