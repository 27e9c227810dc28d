"""SHA-256 digests of a whole world's terrain, in the three layouts that SeedLab published for game 1.0.16."""

import hashlib

import numpy as np
from numpy.typing import ArrayLike

from worldgen.base.arrays import Array
from worldgen.game.biomes import BY_INDEX
from worldgen.terrain.carving import CELL_REACH, CELLS_PER_SIDE, NO_RUN, Discs
from worldgen.terrain.parameters import TerrainParameters
from worldgen.terrain.points import base_at, biomes_at
from worldgen.terrain.waters import Waters


def _digest(*parts: bytes) -> str:
    return hashlib.sha256(b"".join(parts)).hexdigest()


def _ints(*values: int) -> bytes:
    return np.array(values, "<i4").tobytes()


def _floats(values: ArrayLike) -> bytes:
    return np.asarray(values, "<f4").tobytes()


def base_digest(terrain: TerrainParameters) -> str:
    """Return layer L1: biome and base height every 24 m."""
    x, z = np.meshgrid(*[((np.arange(1024) - 512) * 24 + 12).astype(np.float32)] * 2)
    samples = np.empty(x.shape, [("biome", "<u2"), ("base", "<f4")])
    samples["base"] = base = base_at(terrain, x, z)
    samples["biome"] = np.array(BY_INDEX)[biomes_at(terrain, x, z, base)]
    return _digest(samples.tobytes(), b"\1")


def discs_in_cell(discs: Discs, slot: int) -> list[int]:
    """Return the numbers of the discs that a cell holds."""
    found: list[int] = []
    run = discs.first_run[slot]
    while run != NO_RUN:
        start, stop, run = discs.runs[run].tolist()
        found += range(start, stop)
    return found


def _cell_position(slot: int) -> bytes:
    return _ints(*(part - CELL_REACH for part in divmod(slot, CELLS_PER_SIDE)))


def waters_digest(terrain: TerrainParameters, waters: Waters) -> str:
    """Return layer L2: the parameters, lakes, rivers, streams, every cell's discs and the game's one-cell memory."""
    rivers = waters.rivers
    offsets = terrain.offset_x, terrain.offset_z, terrain.forest_offset, terrain.detail_offset, terrain.mist_offset
    parts = [_floats(offsets), _ints(terrain.river_seed, terrain.stream_seed)]
    for rows in (rivers.lakes, rivers.rivers, waters.first_pass_streams):
        parts += [_ints(len(rows)), _floats(rows.view(np.float32))]

    disc_rows = np.column_stack([rivers.discs, rivers.discs[:, 2] ** 2])
    slots = np.flatnonzero(waters.discs.first_run != NO_RUN).tolist()
    parts.append(_ints(len(slots)))
    for slot in slots:
        held = discs_in_cell(waters.discs, slot)
        parts += [_cell_position(slot), _ints(len(held)), _floats(disc_rows[held])]

    remembered = discs_in_cell(waters.remembered_discs, waters.remembered_slot)
    stale = remembered != discs_in_cell(waters.discs, waters.remembered_slot)
    parts += [_cell_position(waters.remembered_slot), bytes([stale]), _ints(len(remembered) or -1)]
    return _digest(*parts, _floats(disc_rows[remembered]))


def grid_digest(biome_grid: Array, height_grid: Array) -> str:
    """Return layer L3: the game's grid of biome indices and heights."""
    return _digest(biome_grid.tobytes(), _floats(height_grid), bytes(8))
