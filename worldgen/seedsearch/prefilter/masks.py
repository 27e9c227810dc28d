"""One biome's cells in one world, read from the atlas with shifts and ANDs. No noise is evaluated."""

from typing import NamedTuple

import numpy as np

from worldgen.base.arrays import Array
from worldgen.compiled.jit import inline, routine
from worldgen.compiled.lanes import WIDTH, Ints, any_lane, lane_bits, lane_numbers, load, set_lanes, splat, store, where
from worldgen.game.biomes import ASHLANDS, BLACK_FOREST, DEEP_NORTH, MEADOWS, MISTLANDS, MOUNTAIN, PLAINS, SWAMP
from worldgen.game.coordinates import AXIS_M
from worldgen.game.grid import CELL_M, GRID_SIZE, WORLD_RADIUS_M
from worldgen.seedsearch.prefilter.atlas import (
    BEYOND_MEADOWS,
    CENTRE,
    CHANNEL,
    CHANNELLED,
    FOREST_PATCH,
    HIGH,
    LAND_BAND,
    MISTLANDS_PATCH,
    MOUNTAIN_BAND,
    ORIGIN,
    PLAINS_PATCH,
    RIM,
    SWAMP_PATCH,
    SWAMPY_BAND,
    UNCUT_HEIGHT,
    WORD,
    Atlas,
)
from worldgen.terrain.arithmetic import length
from worldgen.terrain.base_height import base_from_factors
from worldgen.terrain.biomes import PRECEDENCE, BaseHeightRanges, ByPatch, base_bands, claims, patch_offsets
from worldgen.terrain.parameters import TerrainParameters

WHOLE_WORLD = int(WORLD_RADIUS_M // CELL_M) + 2  # As a reach in cells.
# By biome index: how many biomes claim a cell before it. Meadows gets what all others leave.
_RANKS = np.array([(*PRECEDENCE, MEADOWS).index(index) if index else 0 for index in range(10)])
_SWAMP_RANK, _MISTLANDS_RANK, _PLAINS_RANK, _FOREST_RANK = map(
    PRECEDENCE.index, (SWAMP, MISTLANDS, PLAINS, BLACK_FOREST)
)
_CLAIMS = len(PRECEDENCE)
NEED_NO_PATCHES = PRECEDENCE[:_SWAMP_RANK]

_BLOCK = WORD * WIDTH  # Cells in one set of lanes.
LONG_WORD = 64


class Window(NamedTuple):
    """The rows and the long words of the grid that are worked on."""

    first_row: int
    stop_row: int
    first_word: int
    stop_word: int


@inline
def window_of(reach: int) -> Window:
    """Return a window with all cells up to `reach` from the centre along either axis, and at least one more."""
    first, stop = GRID_SIZE // 2 - reach - 1, GRID_SIZE // 2 + reach + 1
    return Window(first, stop, first // LONG_WORD, (stop + LONG_WORD - 1) // LONG_WORD)


@inline
def _block_at(line: Array, column: int) -> Ints:
    """Return the 512 cells from any column of a plane's row on. They may run on into the next row."""
    word, shift = column >> 5, column & 31
    return load(line, word) >> shift & (1 << (WORD - shift)) - 1 | load(line, word + 1) << 1 << (WORD - 1 - shift)


@inline
def _patch_block(atlas: Atlas, patch: int, offset: int, row: int, column: int, wanted: Ints) -> Ints:
    if not any_lane(wanted != 0):
        return splat(0)
    shift = offset // CELL_M + ORIGIN
    return _block_at(atlas.patches[offset % CELL_M, patch, row + shift], column + shift)


@inline
def _exact_bands(
    atlas: Atlas, terrain: TerrainParameters, row: int, first_column: int, doubtful: Ints, bands: BaseHeightRanges
) -> BaseHeightRanges:
    """Apply the centre's and the rim's formulas to the groups of 16 cells that hold a doubtful one."""
    land, mountain, swampy = bands
    lattice_row, shift_x = row + terrain.offset_z // CELL_M + ORIGIN, terrain.offset_x // CELL_M + ORIGIN
    for half in (0, WIDTH):
        group = 0xFFFF << half
        for lane in set_lanes(doubtful & group != 0):
            column = first_column + lane * WORD + half
            height = load(atlas.factors[UNCUT_HEIGHT, lattice_row], column + shift_x)
            channel = load(atlas.factors[CHANNEL, lattice_row], column + shift_x)
            distance_m = length(load(AXIS_M, column), splat(AXIS_M[row]))
            exact, here = base_bands(base_from_factors(terrain, height, channel, distance_m)), lane_numbers() == lane
            land = where(here, land & ~group | lane_bits(exact.land) << half, land)
            mountain = where(here, mountain & ~group | lane_bits(exact.mountain) << half, mountain)
            swampy = where(here, swampy & ~group | lane_bits(exact.swampy) << half, swampy)
    return BaseHeightRanges(land=land, mountain=mountain, swampy=swampy)


@inline
def _biome_block(atlas: Atlas, terrain: TerrainParameters, biome: int, row: int, column: int, possible: Ints) -> Ints:
    fixed, rank, word, nothing = atlas.fixed, _RANKS[biome], column // WORD, splat(0)
    planes, line = atlas.bands, row + terrain.offset_z // CELL_M + ORIGIN
    shifted = column + terrain.offset_x // CELL_M + ORIGIN
    mountain = _block_at(planes[MOUNTAIN_BAND, line], shifted)
    land = mountain if biome == MOUNTAIN else _block_at(planes[LAND_BAND, line], shifted)
    swampy = _block_at(planes[SWAMPY_BAND, line], shifted) if rank >= _SWAMP_RANK else nothing
    bands = BaseHeightRanges(land=land, mountain=mountain, swampy=swampy)

    # The rim only lowers the ground. The centre only fills channels in and holds mountains down.
    doubtful, centre = possible & load(fixed[RIM, row], word) & land, possible & load(fixed[CENTRE, row], word)
    if any_lane(centre != 0):
        filled_in = nothing if biome == MOUNTAIN else _block_at(planes[CHANNELLED, line], shifted)
        doubtful |= centre & (filled_in | _block_at(planes[HIGH, line], shifted))
    if any_lane(doubtful != 0):
        bands = _exact_bands(atlas, terrain, row, column, doubtful, bands)

    rings = patches = ByPatch(swamp=nothing, mistlands=nothing, plains=nothing, black_forest=nothing)
    beyond_meadows = nothing
    if rank >= _SWAMP_RANK:
        rings = ByPatch(
            swamp=load(fixed[SWAMP_PATCH, row], word),
            mistlands=load(fixed[MISTLANDS_PATCH, row], word),
            plains=load(fixed[PLAINS_PATCH, row], word),
            black_forest=load(fixed[FOREST_PATCH, row], word),
        )
        beyond_meadows = load(fixed[BEYOND_MEADOWS, row], word)
        # A patch is read only inside its ring, and only if it is this biome's or outranks it.
        offsets, open_land = patch_offsets(terrain), possible & bands.land
        for_mistlands = open_land & rings.mistlands if rank >= _MISTLANDS_RANK else nothing
        for_plains = open_land & rings.plains if rank >= _PLAINS_RANK else nothing
        for_forest = open_land & rings.black_forest if rank >= _FOREST_RANK else nothing
        patches = ByPatch(
            swamp=_patch_block(atlas, SWAMP_PATCH, offsets.swamp, row, column, open_land & rings.swamp),
            mistlands=_patch_block(atlas, MISTLANDS_PATCH, offsets.mistlands, row, column, for_mistlands),
            plains=_patch_block(atlas, PLAINS_PATCH, offsets.plains, row, column, for_plains),
            black_forest=_patch_block(atlas, FOREST_PATCH, offsets.black_forest, row, column, for_forest),
        )
    # `possible` has already left out the Ashlands and the Deep North where they outrank this biome.
    ashlands, north = where(biome == ASHLANDS, possible, 0), where(biome == DEEP_NORTH, possible, 0)
    claimed = claims(ashlands, north, bands, patches, rings, beyond_meadows)
    for other in range(_CLAIMS):
        if other <= rank:
            possible &= claimed[other] if other == rank else ~claimed[other]
    return possible


@routine
def fill_mask(atlas: Atlas, terrain: TerrainParameters, biome: int, window: Window, mask: Array) -> None:
    """Write a biome's cells within a window, and empty cells around it."""
    stop_column = window.stop_word * LONG_WORD
    for row in range(window.first_row - 1, window.stop_row + 1):
        mask[row, 2 * window.first_word - 1] = 0
        for column in range(window.first_word * LONG_WORD, stop_column + 1, _BLOCK):
            in_window = (lane_numbers() * WORD < stop_column - column) & (window.first_row <= row < window.stop_row)
            cells = where(in_window, load(atlas.possible[biome, row], column // WORD), 0)
            if any_lane(cells != 0):
                cells = _biome_block(atlas, terrain, biome, row, column, cells)
            store(mask[row], column // WORD, cells)
