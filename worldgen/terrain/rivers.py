"""Rivers: routes from lake to lake that cross land but no mountain.

Source: the game's `WorldGenerator`, as ported in SeedLab.
"""

import numpy as np

from worldgen.base.arrays import Array
from worldgen.compiled.jit import inline, kernel
from worldgen.compiled.lanes import WIDTH, any_lane, f32, lane_numbers, widen
from worldgen.rng import draw_int, draw_real, restart
from worldgen.terrain.base_height import base_height
from worldgen.terrain.lakes import LAKE_BELOW
from worldgen.terrain.parameters import TerrainParameters
from worldgen.terrain.river_routes import ROUTE, Point, coincide, direction, distance, moved, point_at, record_route

_SAMPLE_STEP_M = 128.0
_NEAR_M = 2000.0
_FAR_M = 5000.0


@inline
def _passable(terrain: TerrainParameters, start: Point, end: Point) -> bool:
    last_m, heading = f32(distance(start, end) - _SAMPLE_STEP_M), direction(start, end)
    along_m = widen(lane_numbers() + 1) * _SAMPLE_STEP_M
    crosses_land = False
    while along_m[0] <= last_m:
        x, z = moved(start, heading, along_m)
        base = base_height(terrain, x, z)
        if any_lane((along_m <= last_m) & (base > f32(0.4))):
            return False
        crosses_land |= any_lane((along_m <= last_m) & (base > LAKE_BELOW))
        along_m += WIDTH * _SAMPLE_STEP_M
    return crosses_land


@kernel
def _join_lakes(
    terrain: TerrainParameters, rng: Array, lakes: Array, joined: Array, choices: Array, routes: Array
) -> int:
    restart(rng, terrain.river_seed)
    count = 0
    for lake in range(len(lakes) - 1):  # The game never starts a river at the last lake.
        start, reach_m = point_at(lakes, lake), _NEAR_M
        while True:
            found, has_river = 0, False
            for other in range(len(lakes)):
                end = point_at(lakes, other)
                if joined[lake, other]:
                    has_river = True
                elif distance(start, end) < reach_m and not coincide(start, end) and _passable(terrain, start, end):
                    choices[found] = other
                    found += 1
            if found:
                other = choices[draw_int(rng, 0, found)]
                max_radius_m = draw_real(rng, 60.0, 100.0)
                min_radius_m = draw_real(rng, 60.0, max_radius_m)
                record_route(routes, count, start, point_at(lakes, other), min_radius_m, max_radius_m)
                joined[lake, other] = joined[other, lake] = True
                count, reach_m = count + 1, _NEAR_M
            elif has_river or reach_m == _FAR_M:
                break
            else:
                reach_m = _FAR_M
    return count


def find_rivers(terrain: TerrainParameters, rng: Array, lakes: Array) -> Array:
    """Return the rivers as an array of `ROUTE`, leaving the generator where their tracing continues."""
    joined = np.zeros((len(lakes), len(lakes)), np.bool_)
    routes = np.empty(len(lakes) ** 2 // 2, ROUTE)
    return routes[: _join_lakes(terrain, rng, lakes, joined, np.empty(len(lakes), np.int64), routes)].copy()
