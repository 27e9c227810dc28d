"""Lakes, rivers and both passes of streams, in the game's order.

Source: the game's `WorldGenerator`, as ported in SeedLab.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from worldgen.base.arrays import Array
from worldgen.rng import new_generator
from worldgen.terrain.carving import Discs, index_discs
from worldgen.terrain.lakes import find_lakes
from worldgen.terrain.parameters import TerrainParameters
from worldgen.terrain.river_routes import trace
from worldgen.terrain.rivers import find_rivers
from worldgen.terrain.streams import StreamPass, find_streams, new_memory


@dataclass(frozen=True, eq=False)
class Rivers:
    """A world's running water, as read-only float32 arrays.

    `lakes` has rows of x and z. `rivers` and `streams` are structured arrays with the fields `start_x`, `start_z`,
    `end_x`, `end_z`, `mid_x`, `mid_z`, `min_radius_m`, `max_radius_m`, `amplitude_m` and `wavelength_m`; `streams`
    holds those that carve the ground. `discs` has the rows of x, z and radius into which both are traced.
    """

    lakes: Array
    rivers: Array
    streams: Array
    discs: Array


class Waters(NamedTuple):
    """The rivers, their discs sorted for carving, and the leftovers that the fingerprints cover."""

    rivers: Rivers
    discs: Discs
    first_pass_streams: Array
    remembered_slot: int
    remembered_discs: Discs


def generate_waters(terrain: TerrainParameters) -> Waters:
    """Place all lakes, rivers and streams."""
    rng, memory = new_generator(), new_memory()
    lakes = find_lakes(terrain)
    rivers = find_rivers(terrain, rng, lakes)
    discs = trace(rng, rivers)
    with_rivers = index_discs(discs)

    first_pass, northern = find_streams(
        StreamPass(terrain, discs=with_rivers, earlier=with_rivers, memory=memory, second_pass=False), rng
    )
    southern_streams = first_pass[~northern]
    discs = np.concatenate([discs, trace(rng, southern_streams)])
    with_streams = index_discs(discs)

    memory["stale"] = True
    second_pass, northern = find_streams(
        StreamPass(terrain, discs=with_streams, earlier=with_rivers, memory=memory, second_pass=True), rng
    )
    northern_streams = second_pass[northern]
    discs = np.concatenate([discs, trace(rng, northern_streams)])

    public = Rivers(
        lakes=lakes, rivers=rivers, streams=np.concatenate([southern_streams, northern_streams]), discs=discs
    )
    for array in vars(public).values():
        array.flags.writeable = False
    return Waters(
        rivers=public,
        discs=index_discs(discs),
        first_pass_streams=first_pass,
        remembered_slot=int(memory["slot"][0]),
        remembered_discs=with_rivers if memory["stale"][0] else with_streams,
    )
