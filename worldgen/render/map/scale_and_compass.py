"""What every map carries: a scale bar, a north arrow, the world's centre, and figures for rings and coordinates."""

import math

from worldgen.game.grid import WORLD_RADIUS_M
from worldgen.game.positions import Position
from worldgen.game.view import View
from worldgen.render import drawing, palette
from worldgen.render.drawing import round_length_m
from worldgen.render.fonts import font
from worldgen.render.map.labels import LabelLayout
from worldgen.render.marks import Picture, Pixel, Rect
from worldgen.text.words import round_length

_LEAST_SIZE_PX = 200


def ring_step_m(view: View) -> float:
    """Return the distance between two rings around the world's centre."""
    return round_length_m(min(view.radius_m / 2, max(2000, view.radius_m / 5)))


def draw_scale_bar(picture: Picture, view: View, layout: LabelLayout) -> None:
    """Draw a round length in the bottom left corner."""
    scale = view.ink_scale
    metres = round_length_m(view.radius_m * 0.3)
    face = font(19 * scale, bold=True)
    left, y = 34 * scale, view.size_px - 38 * scale
    right = left + metres / view.metres_per_px
    text_px = face.width_px(round_length(metres))
    box = Rect(left - 14 * scale, y - 20 * scale, right + text_px + 26 * scale, y + 20 * scale)
    drawing.plate(picture, box, 8 * scale, palette.BACKGROUND, 0.85)
    bar = [(left, y - 8 * scale), (left, y + 6 * scale), (right, y + 6 * scale), (right, y - 8 * scale)]
    drawing.line(picture, bar, 2.5 * scale, palette.TEXT)
    drawing.write(picture, (right + 12 * scale, y), round_length(metres), face)
    layout.taken.append(box)


def _north_arrow(picture: Picture, view: View, layout: LabelLayout) -> None:
    scale = view.ink_scale
    box = Rect.around((view.size_px - 46 * scale, 62 * scale), 52 * scale, 84 * scale)
    x, y = box.middle
    drawing.plate(picture, box, 8 * scale, palette.BACKGROUND, 0.85)
    arrow = [(x + dx * scale, y + dy * scale) for dx, dy in ((0, -33), (13, 3), (0, -5), (-13, 3))]
    drawing.polygon(picture, arrow, palette.TEXT)
    drawing.write(picture, (x, y + 21 * scale), "N", font(22 * scale, bold=True), anchor="mm")
    layout.taken.append(box)


def draw_cross(
    picture: Picture, view: View, layout: LabelLayout, position: Position, fill: palette.Colour, arm_px: float
) -> None:
    """Mark a position, if its place is free."""
    (x, y), arm = view.pixel(*position), arm_px * view.ink_scale
    box = Rect.around((x, y), 2 * arm, 2 * arm)
    if layout.is_free(box):
        for width_px, colour in ((0.3 * arm_px + 2.5, palette.BACKGROUND), (0.3 * arm_px, fill)):
            drawing.line(picture, [(x - arm, y), (x + arm, y)], width_px * view.ink_scale, colour)
            drawing.line(picture, [(x, y - arm), (x, y + arm)], width_px * view.ink_scale, colour)
        layout.taken.append(box)


def _figure(picture: Picture, view: View, layout: LabelLayout, pixel: Pixel, text: str) -> bool:
    face = font(15 * view.ink_scale)
    box = Rect.around(pixel, face.width_px(text) + 8, face.size_px + 6)
    if not layout.is_free(box):
        return False
    drawing.write(picture, pixel, text, face, anchor="mm", halo_px=max(round(2 * view.ink_scale), 1))
    layout.taken.append(box)
    return True


def _coordinates(picture: Picture, view: View, layout: LabelLayout) -> None:
    """Mark x along the top edge and z along the left."""
    scale = view.ink_scale
    step_m = round_length_m(max(view.radius_m / 2, 250 * scale * view.metres_per_px))
    for axis, name in enumerate("xz"):
        low_m, high_m = view.centre[axis] - view.radius_m, view.centre[axis] + view.radius_m
        for count in range(math.ceil(low_m / step_m), math.floor(high_m / step_m) + 1):
            along = view.pixel(count * step_m, count * step_m)[axis]
            tick = [(along, 0.0), (along, 8 * scale)] if axis == 0 else [(0.0, along), (8 * scale, along)]
            pixel = (along, 21 * scale) if axis == 0 else (46 * scale, along)
            if _figure(picture, view, layout, pixel, f"{name} {count * step_m:g}"):
                drawing.line(picture, tick, 2 * scale, palette.TEXT)


def draw_scale_and_compass(picture: Picture, view: View, layout: LabelLayout) -> None:
    """Draw all that has a fixed place, and reserve that place."""
    if view.size_px < _LEAST_SIZE_PX:
        return
    draw_scale_bar(picture, view, layout)
    _north_arrow(picture, view, layout)
    draw_cross(picture, view, layout, (0, 0), palette.TEXT, 7)
    if not view.shows_whole_world:
        _coordinates(picture, view, layout)


def draw_ring_figures(picture: Picture, view: View, layout: LabelLayout) -> None:
    """Write each ring's distance on it: towards the view's centre, or southwards, or else at the nearest free spot."""
    step_m = ring_step_m(view)
    bearing = math.atan2(*view.centre) if any(view.centre) else math.pi
    for count in range(1, int(WORLD_RADIUS_M // step_m) + 1):
        ring_m = count * step_m
        if abs(ring_m - math.hypot(*view.centre)) > view.radius_m * 1.5:
            continue
        for nudge in sorted(range(-12, 13), key=abs):
            angle = bearing + nudge * 30 * view.ink_scale * view.metres_per_px / ring_m
            x, z = ring_m * math.sin(angle), ring_m * math.cos(angle)
            if view.reveals(x, z) and _figure(picture, view, layout, view.pixel(x, z), round_length(ring_m)):
                break
