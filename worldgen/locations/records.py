"""What the kernel that places a location type is given."""

from typing import Annotated, NamedTuple

import numpy as np

from worldgen.base.arrays import Array, Array1, Array2, ReadOnly, record_type
from worldgen.terrain.carving import Discs
from worldgen.terrain.parameters import TerrainParameters

PLACED = record_type(type=np.int32, x=np.float32, y=np.float32, z=np.float32)  # `type` is the type's order.
_RANGE = np.float32, 2
RULE = record_type(
    order=np.int64,
    prefab_hash=np.int64,
    biomes=np.int64,
    zone_kind=np.int64,
    quantity=np.int64,
    attempts=np.int64,
    from_centre=np.int64,  # Zones are drawn from a growing square around the centre, not from the biome's cells.
    draws_list=np.int64,  # It has several biomes, and draws one of their lists first.
    outer_radius_m=np.float32,
    margin_m=np.float32,  # How far a point may lie from its zone's middle, along either axis.
    apart_m=np.float32,
    near_m=np.float32,
    distance_m=_RANGE,
    altitude_m=_RANGE,
    forest=_RANGE,
    relief_m=_RANGE,
    mask=_RANGE,
    surroundings_m=np.float32,
    rings=np.float32,  # Of points that score the surroundings; 0 if the type does not care.
    above_average=np.float32,
)

# The ground at a zone's centre. `biome` is its flag, or 0 until the zone is measured.
ZONE_CENTRE = record_type(biome=np.int32, y=np.float32, mask=np.float32)


class PlacingState(NamedTuple):
    """The world that locations are placed in, and what has been placed so far."""

    seed: int
    terrain: TerrainParameters
    discs: Discs
    sector_grid: ReadOnly[Array2[np.int32]]
    zone_kinds: Array2[np.uint8]  # [zone row, zone column], from -ZONE_REACH. It is 0 until the zone is looked at.
    occupied: Array2[np.bool_]  # By zone as well. A zone holds one location at most.
    centres: Annotated[Array, ZONE_CENTRE]  # By zone, row after row.
    placed: Annotated[Array, PLACED]  # In the order made.
    rng: Array1[np.int64]
    words: Array1[np.uint32]  # The generator's next outputs. A position in them is called `drawn`.


class TypeTask(NamedTuple):
    """One type's rule and what goes with it."""

    rules: Annotated[Array, RULE]  # One record.
    cells: Array1[np.int32]  # The cell lists that its zones are drawn from, one after another.
    list_starts: Array1[np.int64]
    allowed: Array1[np.bool_]  # By sector, or empty if variants do not matter to it.
