"""Whether a spot is free. The game sends a ray straight down, and any solid object that it meets blocks the spot.

The objects' shapes are game assets. In their place stand unions of capsules, which `tools/fit_footprints.py` fits to
the spots that real saves show to have been blocked. A prefab that no save had borrows the shape of a namesake,
or blocks nothing.
"""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from worldgen.base import datafiles
from worldgen.base.arrays import Array, record_type
from worldgen.compiled.jit import inline, routine

Vector = tuple[float, float, float]

# Which rows of a table of capsules are a prefab's, and how far the farthest reaches from its origin.
SHAPE_FIELDS = {"capsules": (int, 2), "shape_reach_m": float}
# Something solid in a zone.
OBSTACLE = record_type(
    x=np.float32,
    z=np.float32,
    reach_m=np.float32,
    scale=np.float32,
    east=(np.float32, 3),  # How far east a metre along each of its own axes leads.
    north=(np.float32, 3),
    capsules=(np.int32, 2),
)


class Footprints(NamedTuple):
    """What is solid, by prefab."""

    # A capsule is x, y and z of one end and of the other, then its radius, in the object's own frame.
    shapes: Mapping[str, Sequence[Sequence[float]]]
    # Most locations are turned at random, so a disc stands for the pieces of one that clears no square.
    location_radii_m: Mapping[str, float]


class ShapeTable(NamedTuple):
    """The capsules of all prefabs in one array, and each prefab's values for `SHAPE_FIELDS`."""

    capsules: Array
    rows: dict[str, dict[str, object]]

    def of(self, prefab: str) -> dict[str, object]:
        return self.rows.get(prefab, {"capsules": (0, 0), "shape_reach_m": 0.0})


def shipped_footprints() -> Footprints:
    """Return the footprints that were fitted to real saves."""
    data = datafiles.shared_json("footprints.json")
    assumed = {prefab: data["shapes"][like] for prefab, like in data["assumed_like"].items()}
    return Footprints(data["shapes"] | assumed, data["location_radii_m"])


def shape_table(footprints: Footprints) -> ShapeTable:
    """Return shapes as the kernels read them."""
    table, rows = np.zeros((0, 7)), dict[str, dict[str, object]]()
    for prefab, listed in footprints.shapes.items():
        capsules = np.reshape(listed, (-1, 7))
        reach_m = (np.linalg.norm(capsules[:, :6].reshape(-1, 2, 3), axis=2) + capsules[:, 6:]).max(initial=0)
        rows[prefab] = {"capsules": (len(table), len(table) + len(capsules)), "shape_reach_m": reach_m}
        table = np.concatenate([table, capsules])
    return ShapeTable(table, rows)


@inline
def leaning_axes(heading_deg: float, about_x_deg: float, about_z_deg: float) -> tuple[Vector, Vector]:
    """Return `east` and `north` of an object that is turned about z, then x, then y, as Unity does."""
    x, y, z = math.radians(about_x_deg), math.radians(heading_deg), math.radians(about_z_deg)
    sx, cx, sy, cy, sz, cz = math.sin(x), math.cos(x), math.sin(y), math.cos(y), math.sin(z), math.cos(z)
    east = cy * cz + sy * sx * sz, sy * sx * cz - cy * sz, sy * cx
    north = cy * sx * sz - sy * cz, sy * sz + cy * sx * cz, cy * cx
    return east, north


@inline
def _unit_cross(a: Vector, b: Vector) -> Vector:
    x, y, z = a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]
    length = math.sqrt(x * x + y * y + z * z)
    return x / length, y / length, z / length


@inline
def grounded_axes(heading_deg: float, rise_x: float, rise_z: float) -> tuple[Vector, Vector]:
    """Return `east` and `north` of an object that follows the ground. It faces across its heading."""
    heading, length = math.radians(heading_deg), math.sqrt(1.0 + rise_x * rise_x + rise_z * rise_z)
    up = -rise_x / length, 1.0 / length, -rise_z / length
    forward = _unit_cross(up, (math.sin(heading), 0.0, math.cos(heading)))
    right = _unit_cross(up, forward)
    return (right[0], up[0], forward[0]), (right[2], up[2], forward[2])


@inline
def _along(axis: Array, capsule: Array, end: int) -> float:
    return axis[0] * capsule[3 * end] + axis[1] * capsule[3 * end + 1] + axis[2] * capsule[3 * end + 2]


@inline
def from_capsule(obstacle: np.recarray, capsule: Array, x: float, z: float) -> tuple[float, float, float]:
    """Return the offset of a point from a capsule's axis, as seen from above and at scale 1; and where along it."""
    start_x, start_z = _along(obstacle.east, capsule, 0), _along(obstacle.north, capsule, 0)
    run_x, run_z = _along(obstacle.east, capsule, 1) - start_x, _along(obstacle.north, capsule, 1) - start_z
    east, north = (x - obstacle.x) / obstacle.scale - start_x, (z - obstacle.z) / obstacle.scale - start_z
    share = min(max((east * run_x + north * run_z) / (run_x * run_x + run_z * run_z + 1e-12), 0.0), 1.0)
    return east - share * run_x, north - share * run_z, share


@routine
def is_blocked(obstacles: Array, capsules: Array, x: float, z: float) -> bool:
    """Return whether a ray down through a point meets any of some obstacles."""
    for obstacle in obstacles:
        if (x - obstacle.x) ** 2 + (z - obstacle.z) ** 2 < obstacle.reach_m**2:
            for row in range(obstacle.capsules[0], obstacle.capsules[1]):
                east, north, _ = from_capsule(obstacle, capsules[row], x, z)
                if east * east + north * north < capsules[row, 6] ** 2:
                    return True
    return False
