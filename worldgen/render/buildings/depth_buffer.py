"""What a camera sees of boxes: a depth buffer, without perspective."""

import math
from typing import Annotated, NamedTuple

import numpy as np

from worldgen.base.arrays import Array, Array2
from worldgen.building.boxes import BOX, dot, minus, point_along, ray_hit, reach, vector
from worldgen.compiled.jit import kernel
from worldgen.compiled.threads import in_chunks
from worldgen.game.tables.pieces import Vector

_ROWS_PER_CHUNK = 256
_MAX_PIXEL_TESTS = 200_000_000


class Camera(NamedTuple):
    """`corner` is the point at the picture's top left, in front of everything. The directions are unit vectors."""

    corner: Vector
    right: Vector
    down: Vector
    forward: Vector
    metres_per_px: float
    width_px: int
    height_px: int

    def pixel(self, point: Vector) -> tuple[float, float]:
        """Return where a point falls."""
        x, y = np.array([self.right, self.down]) @ np.subtract(point, self.corner) / self.metres_per_px
        return float(x), float(y)


def camera_on(points: Array, heading_deg: float, pitch_deg: float, width_px: int, height_px: int) -> Camera:
    """Return a camera that fits some points in, looking along a compass heading and downwards by a pitch."""
    heading, pitch = math.radians(heading_deg), math.radians(pitch_deg)
    level, up = np.array([math.sin(heading), 0, math.cos(heading)]), np.array([0.0, 1, 0])
    forward = level * math.cos(pitch) - up * math.sin(pitch)
    axes = np.array([np.cross(up, level), -level * math.sin(pitch) - up * math.cos(pitch), forward])
    low, high = (points @ axes.T).min(0), (points @ axes.T).max(0)
    step_m = max(*((high - low)[:2] / (width_px, height_px)) * 1.12, 1e-3)
    middle, behind_m = (low + high) / 2, 1000 + np.linalg.norm(high - low)
    corner = axes.T @ (middle - (width_px * step_m / 2, height_px * step_m / 2, behind_m))
    top_left, right, down, ahead = ((x, y, z) for x, y, z in np.vstack([corner, axes]).tolist())
    return Camera(top_left, right, down, ahead, float(step_m), width_px, height_px)


class DepthBuffer(NamedTuple):
    """By pixel: the distance, and six times the box's number plus its face, or -1."""

    depth: Array2[np.float32]
    faces: Array2[np.int32]


@kernel
def _draw_boxes(boxes: Annotated[Array, BOX], camera: Camera, first_row: int, last_row: int, out: DepthBuffer) -> None:
    step_m = camera.metres_per_px
    for number in range(len(boxes)):
        box = boxes[number]
        offset = minus(vector(box.centre), camera.corner)
        x, y = dot(offset, camera.right) / step_m, dot(offset, camera.down) / step_m
        wide, tall = reach(box, camera.right) / step_m, reach(box, camera.down) / step_m
        nearest_m = dot(offset, camera.forward) - reach(box, camera.forward)
        for row in range(max(int(y - tall), first_row), min(int(y + tall) + 1, last_row)):
            left = point_along(camera.corner, camera.down, (row + 0.5) * step_m)
            for column in range(max(int(x - wide), 0), min(int(x + wide) + 1, camera.width_px)):
                if nearest_m < out.depth[row, column]:
                    start = point_along(left, camera.right, (column + 0.5) * step_m)
                    depth_m, face = ray_hit(box, start, camera.forward, 0.0)
                    if depth_m < out.depth[row, column] - 1e-3:  # Faces that share a plane must not flicker.
                        out.depth[row, column], out.faces[row, column] = depth_m, 6 * number + face


def depth_buffer_of(boxes: Array, camera: Camera) -> DepthBuffer:
    """Return the nearest face at every pixel."""
    shape = camera.height_px, camera.width_px
    spans_px = 2 * (abs(boxes["axes"] @ np.transpose([camera.down, camera.right])) * boxes["half"][..., None]).sum(1)
    covered_px = np.minimum(spans_px / camera.metres_per_px, shape).prod(1).sum()
    if covered_px > _MAX_PIXEL_TESTS:  # Huge pieces, heaped. Draw them with coarser pixels.
        step = math.ceil(math.sqrt(covered_px / _MAX_PIXEL_TESTS))
        rows, columns = (-(-side // step) for side in shape)
        coarse = camera._replace(metres_per_px=camera.metres_per_px * step, width_px=columns, height_px=rows)
        (depth, faces), enlarged = depth_buffer_of(boxes, coarse), np.ix_(*(np.arange(side) // step for side in shape))
        return DepthBuffer(depth[enlarged], faces[enlarged])
    buffer = DepthBuffer(np.full(shape, np.inf, np.float32), np.full(shape, -1, np.int32))
    in_chunks(lambda rows: _draw_boxes(boxes, camera, rows.start, rows.stop, buffer), shape[0], _ROWS_PER_CHUNK)
    return buffer
