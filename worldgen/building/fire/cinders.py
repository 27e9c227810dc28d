"""A cinder's launch and flight.

Source: the game's `Cinder` and `CinderSpawner`.
"""

import math

import numpy as np

from worldgen.base.arrays import Array
from worldgen.building.boxes import axis, dot, minus, point_along, ray_hit, vector
from worldgen.building.bvh import box_of, first_near, next_near, region_around
from worldgen.building.fire.raycast import Colliders
from worldgen.building.ground import height_at
from worldgen.building.support import NONE
from worldgen.compiled.jit import inline, routine
from worldgen.game.tables.fire import fire_data
from worldgen.game.tables.pieces import Vector
from worldgen.rng import draw_unit

TERRAIN, NOTHING = -2, -3  # What a cinder hit, if not a piece.
CINDER = np.dtype([(name, np.float64) for name in fire_data()["cinders"]["Cinder"]])

_STEP_S = 0.02
_CHUNK = 8  # Steps that share one search of the index.
_OFF_SURFACE_M = 0.1
_UPWIND_S2 = 10.0
_ORIGIN: Vector = (0.0, 0.0, 0.0)


Landing = tuple[int, Vector, float]  # What was hit, where a fire would stand, and after how many seconds.


def new_path() -> Array:
    """Return the room that `fly` works in."""
    return np.empty((_CHUNK + 1, 3))


@inline
def draw_direction(rng: Array) -> Vector:
    """Draw a point of the unit ball, fold and stretch it upwards, and normalise it."""
    while True:
        point = 2.0 * draw_unit(rng) - 1.0, 2.0 * draw_unit(rng) - 1.0, 2.0 * draw_unit(rng) - 1.0
        if 1e-9 < dot(point, point) <= 1.0:
            point = point[0], abs(2 * point[1]), point[2]
            return point_along(_ORIGIN, point, 1 / math.sqrt(dot(point, point)))


@inline
def _first_box(space: Colliders, path: Array, steps: int, low: Vector, high: Vector) -> tuple[float, int, int]:
    """Return after how many steps a path first enters a box, the box and the face."""
    region, soonest, hit, face = region_around(low, high, 0.0), math.inf, NONE, 0
    leaf = first_near(space.tree, region)
    while leaf:
        number, leaf = box_of(space.tree, leaf), next_near(space.tree, region, leaf)
        box = space.boxes[number]
        if not (box.seen_by_fire and space.present[box.piece]):
            continue
        # The path bends away from its chord by far less than this, so most boxes need only one test.
        start, end = vector(path[0]), vector(path[steps])
        if ray_hit(box, start, minus(end, start), 0.1)[0] > 1.0 and not _within(box, start, 0.1):
            continue
        for step in range(steps):
            share, side = ray_hit(box, vector(path[step]), minus(vector(path[step + 1]), vector(path[step])), 0.0)
            if share <= 1.0:
                if step + share < soonest:
                    soonest, hit, face = step + share, number, side
                break
    return soonest, hit, face


@inline
def _within(box: np.recarray, point: Vector, margin_m: float) -> bool:
    offset, inside = minus(point, vector(box.centre)), True
    for which in range(3):
        inside &= abs(dot(offset, axis(box, which))) <= box.half[which] + margin_m
    return inside


@inline
def _above_ground_m(space: Colliders, point: Vector) -> float:
    return point[1] - height_at(space.ground, point[0], point[2])


@inline
def _point_on(path: Array, steps: float) -> Vector:
    whole = min(int(steps), _CHUNK - 1)
    return point_along(vector(path[whole]), minus(vector(path[whole + 1]), vector(path[whole])), steps - whole)


@routine
def fly(space: Colliders, kind: np.recarray, start: Vector, velocity: Vector, wind: Vector, path: Array) -> Landing:
    """Follow a cinder, step by step as the game's physics does, to the first thing that it hits."""
    push = wind[0] * kind.wind_strength, -kind.gravity, wind[2] * kind.wind_strength
    point = point_along(start, wind, -kind.wind_strength * _UPWIND_S2)
    for first_step in range(0, round(kind.lifetime / _STEP_S), _CHUNK):
        low, high, steps, lands = point, point, 0, math.inf
        path[0, 0], path[0, 1], path[0, 2] = point
        while steps < _CHUNK and lands == math.inf:
            velocity = point_along(velocity, push, _STEP_S)
            if kind.drag:
                velocity = point_along(velocity, velocity, -kind.drag * math.sqrt(dot(velocity, velocity)) * _STEP_S)
            before, point, steps = point, point_along(point, velocity, _STEP_S), steps + 1
            path[steps, 0], path[steps, 1], path[steps, 2] = point
            low, high = region_around(low, point, 0.0)[0], region_around(high, point, 0.0)[1]
            if point[1] < space.ground.top_m:
                before_m, after_m = _above_ground_m(space, before), _above_ground_m(space, point)
                if after_m < 0 <= before_m:  # A ray sees the ground only from above.
                    lands = steps - 1 + before_m / (before_m - after_m)
        soonest, number, face = _first_box(space, path, steps, low, high)
        if soonest < lands:
            box = space.boxes[number]
            spot = point_along(_point_on(path, soonest), axis(box, face // 2), _OFF_SURFACE_M * (2 * (face % 2) - 1))
            return box.piece, spot, (first_step + soonest) * _STEP_S
        if lands < math.inf:
            spot = point_along(_point_on(path, lands), (0.0, 1.0, 0.0), _OFF_SURFACE_M)
            return TERRAIN, spot, (first_step + lands) * _STEP_S
    return NOTHING, point, kind.lifetime
