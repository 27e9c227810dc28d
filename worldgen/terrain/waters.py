"""Lakes, rivers and both passes of streams, in the game's order.

Source: the game's `WorldGenerator`, as ported in SeedLab.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from worldgen.base.arrays import Array
from worldgen.rng import new_generator
from worldgen.terrain.carving import Discs, index_discs, rows_of
from worldgen.terrain.parameters import TerrainParameters
from worldgen.terrain.river_routes import trace
from worldgen.terrain.rivers import find_lakes, find_rivers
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


class RiverBeds(NamedTuple):
    """The lakes and the rivers, before there is any stream."""

    lakes: Array
    rivers: Array
    discs: Discs


class FirstStreams(NamedTuple):
    """The rivers and the first pass of streams. That is all the water, but for streams that start in the Deep North."""

    beds: RiverBeds
    found: Array
    northern: Array  # Which of those found are dropped, since they start in the Deep North.
    memory: Array
    discs: Discs  # Those of the rivers, and of the streams that are kept.


def trace_rivers(terrain: TerrainParameters) -> RiverBeds:
    rng, lakes = new_generator(), find_lakes(terrain)
    rivers = find_rivers(terrain, rng, lakes)
    return RiverBeds(lakes=lakes, rivers=rivers, discs=index_discs(trace(rng, rivers)))


def trace_first_streams(terrain: TerrainParameters, beds: RiverBeds) -> FirstStreams:
    rng, memory = new_generator(), new_memory()
    found, northern = find_streams(
        StreamPass(terrain, discs=beds.discs, earlier=beds.discs, memory=memory, second_pass=False), rng
    )
    discs = index_discs(trace(rng, found[~northern]), beds.discs)
    return FirstStreams(beds=beds, found=found, northern=northern, memory=memory, discs=discs)


def finish_waters(terrain: TerrainParameters, first: FirstStreams) -> Waters:
    """Place the streams of the second pass, of which only those of the Deep North are kept."""
    rng, memory, beds = new_generator(), first.memory.copy(), first.beds
    memory["stale"] = True
    second_pass, northern = find_streams(
        StreamPass(terrain, discs=first.discs, earlier=beds.discs, memory=memory, second_pass=True), rng
    )
    discs = index_discs(trace(rng, second_pass[northern]), first.discs)
    streams = np.concatenate([first.found[~first.northern], second_pass[northern]])

    public = Rivers(lakes=beds.lakes.copy(), rivers=beds.rivers.copy(), streams=streams, discs=rows_of(discs))
    for array in vars(public).values():
        array.flags.writeable = False
    return Waters(
        rivers=public,
        discs=discs,
        first_pass_streams=first.found,
        remembered_slot=int(memory["slot"][0]),
        remembered_discs=beds.discs if memory["stale"][0] else first.discs,
    )
