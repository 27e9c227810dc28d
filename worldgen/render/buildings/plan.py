"""A repair from above: the storey on which the new posts stand, with the posts numbered."""

import math
from typing import TYPE_CHECKING

import numpy as np

from worldgen.building.bvh import extents
from worldgen.render import drawing, palette
from worldgen.render.buildings import views
from worldgen.render.buildings.depth_buffer import Camera
from worldgen.render.fonts import font
from worldgen.render.map.labels import draw_leader, room_near
from worldgen.render.marks import Picture, Rect

if TYPE_CHECKING:
    from worldgen.building.repair.repair import Repair

_STOREY_M = 2.5
_FLOOR, _WALL, _OVERHEAD = (104, 112, 124), (186, 192, 200), (46, 54, 66)
_WALL_FROM_M = 0.8  # High.
_LEAST_TICK_PX, _NUMBER_PX = 46, 30


def _paint(repair: "Repair") -> views.PieceColours:
    """Return the building cut off a storey above the posts' feet. What lies higher is drawn dark, under all else."""
    structure = repair.after.structure
    boxes = views.without_strays(structure, structure.visible_boxes)
    own = len(structure.building.pieces) - len(repair.added)
    is_added, reach_m = boxes["piece"] >= own, extents(boxes)[:, 1]
    lowest_m = boxes["centre"][:, 1] - reach_m
    feet_m = np.median([post.top_y - post.length_m for post in repair.posts]) if repair.posts else -math.inf
    cut_m = max(feet_m + 1, lowest_m[~is_added].min(initial=math.inf)) + _STOREY_M
    is_overhead = (lowest_m > cut_m) & ~is_added
    colours = np.full((len(structure.building.pieces), 3), _OVERHEAD)
    colours[boxes["piece"][~is_overhead]] = _FLOOR
    colours[boxes["piece"][~is_overhead & (2 * reach_m > _WALL_FROM_M)]] = _WALL
    colours[own:] = palette.ADDED
    boxes["centre"][is_overhead, 1] -= np.ptp(boxes["centre"][:, 1]) + 2 * reach_m.max(initial=0)
    return views.paint_of(structure, boxes, colours)


def _draw_ticks(picture: Picture, camera: Camera) -> None:
    """Write x along the top and z along the right."""
    least_m = _LEAST_TICK_PX * camera.metres_per_px * (1 + (max(map(abs, camera.corner[::2])) > 500) / 2)
    step_m = next((step for step in (1, 2, 4, 10, 20, 40, 100) if step >= least_m), 100 * math.ceil(least_m / 100))
    (west_m, _, north_m), face = camera.corner, font(15)
    for axis, first_m, sign, side_px in (("x", west_m, 1, picture.width), ("z", north_m, -1, picture.height)):
        start = sign * math.ceil(sign * first_m / step_m)
        for metres in range(
            start * step_m, start * step_m + sign * math.ceil(side_px * camera.metres_per_px), sign * step_m
        ):
            at = abs(metres - first_m) / camera.metres_per_px
            if axis == "x" and 30 < at < side_px - 60:
                drawing.line(picture, [(at, 0), (at, 7)], 1.5, palette.QUIET_TEXT)
                drawing.write(picture, (at, 18), str(metres), face, palette.QUIET_TEXT, anchor="mm", halo_px=2)
            elif axis == "z" and 40 < at < side_px - 20:
                drawing.line(picture, [(picture.width - 7, at), (picture.width, at)], 1.5, palette.QUIET_TEXT)
                drawing.write(
                    picture, (picture.width - 11, at), str(metres), face, palette.QUIET_TEXT, anchor="rm", halo_px=2
                )


def plan_view(repair: "Repair", size_px: tuple[int, int]) -> Picture:
    """Return the plan, with +z up and +x to the right."""
    paint = _paint(repair)
    corners = views.corners_of(paint.boxes) if len(paint.boxes) else np.zeros((1, 3))
    spare = 0.07 * np.ptp(corners, axis=0) + 0.5  # For the ticks and the caption.
    picture, camera = views.draw_view(paint, 0, 90, size_px, np.array([corners.min(0) - spare, corners.max(0) + spare]))
    _draw_ticks(picture, camera)
    views.scale_bar(picture, camera)
    caption = "From above: x across, z up"
    drawing.write(
        picture,
        (picture.width - 60, picture.height - 24),
        caption,
        font(17),
        palette.QUIET_TEXT,
        anchor="rm",
        halo_px=2,
    )
    taken: list[Rect] = []
    for post in repair.posts:
        pixel = camera.pixel((post.x, 0, post.z))
        if box := room_near(pixel, _NUMBER_PX, taken):
            taken.append(box)
            if math.dist(pixel, box.middle) > 1:
                draw_leader(picture, pixel, box.nearest(pixel), 1)
            drawing.dot(picture, box.middle, _NUMBER_PX / 2, palette.BACKGROUND)
            drawing.dot(picture, box.middle, _NUMBER_PX / 2 - 2, palette.STAR)
            face = font(16 if post.number < 100 else 12, bold=True)
            drawing.write(picture, box.middle, str(post.number), face, palette.BACKGROUND, anchor="mm")
    return picture
