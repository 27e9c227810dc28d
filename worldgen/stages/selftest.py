"""Checks against a few known values, for systems on which exactness has not been shown.

The terrain's SHA-256 digests have the three layouts that SeedLab published for game 1.0.16.
"""

import hashlib
import struct
from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike

from worldgen.base import datafiles
from worldgen.base.arrays import Array
from worldgen.game.biomes import BY_INDEX
from worldgen.game.seeds import Seed
from worldgen.game.tables.locations import location_types
from worldgen.game.tables.variant_file import load_variant_table
from worldgen.stages.stages import Stages
from worldgen.terrain.base_points import base_at
from worldgen.terrain.carving import CELL_REACH, CELLS_PER_SIDE, NO_RUN, Discs
from worldgen.terrain.parameters import TerrainParameters
from worldgen.terrain.points import biomes_at
from worldgen.terrain.waters import Waters

_LAYERS = {"L1": "base heights and biomes", "L2": "lakes, rivers and streams", "L3": "all heights"}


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
        numbers = discs_in_cell(waters.discs, slot)
        parts += [_cell_position(slot), _ints(len(numbers)), _floats(disc_rows[numbers])]

    remembered = discs_in_cell(waters.remembered_discs, waters.remembered_slot)
    stale = remembered != discs_in_cell(waters.discs, waters.remembered_slot)
    parts += [_cell_position(waters.remembered_slot), bytes([stale]), _ints(len(remembered) or -1)]
    return _digest(*parts, _floats(disc_rows[remembered]))


def grid_digest(biome_grid: Array, height_grid: Array) -> str:
    """Return layer L3: the game's grid of biome indices and heights."""
    return _digest(biome_grid.tobytes(), _floats(height_grid), bytes(8))


def digests(stages: Stages) -> dict[str, str]:
    return {
        "L1": base_digest(stages.terrain),
        "L2": waters_digest(stages.terrain, stages.waters),
        "L3": grid_digest(stages.biome_grid, stages.height_grid),
    }


def locations_digest(stages: Stages) -> str:
    """Return the SHA-256 of all locations in the order placed: the prefab, then x, y and z as float32."""
    rows = (
        found.prefab.encode() + struct.pack("<3f", found.x, found.y, found.z)
        for found in stages.locations(location_types())
    )
    return hashlib.sha256(b"".join(rows)).hexdigest()


def _stages(seed: str | int) -> Stages:
    return Stages(Seed.of(seed), load_variant_table())


def run_checks() -> Iterator[tuple[str, bool]]:
    """Yield the name and the outcome of each check."""
    known = datafiles.read_json("selftest.json")
    for expected in known["terrain"]:
        for layer, digest in digests(_stages(expected["seed"])).items():
            yield f"seed {expected['seed']}: {_LAYERS[layer]}", digest == expected[layer]
    for expected in known["variants"]:
        stages = _stages(expected["seed"])
        yield f"seed {expected['seed']}: number of sectors", len(stages.sectors) == expected["sector_count"]
        placed = {(placement.variant, placement.sector) for placement in stages.placements}
        agrees = len(placed) == expected["placement_count"] and placed >= set(map(tuple, expected["some_placements"]))
        yield f"seed {expected['seed']}: placement of variants", agrees
    for expected in known["locations"]:
        agrees = locations_digest(_stages(expected["seed"])) == expected["digest"]
        yield f"seed {expected['seed']}: all locations", agrees
