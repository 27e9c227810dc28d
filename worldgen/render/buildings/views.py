"""Views of a building whose pieces have been given colours."""

import itertools
from typing import NamedTuple

import numpy as np

from worldgen.base.arrays import Array
from worldgen.base.names import counted
from worldgen.building.ground import heights_at
from worldgen.building.model import Building, Ground, Unmodelled
from worldgen.building.structure import Structure
from worldgen.game.positions import direction_name
from worldgen.game.tables.pieces import Vector
from worldgen.game.version import GAME_VERSION
from worldgen.render import drawing, palette
from worldgen.render.buildings.depth_buffer import Camera, DepthBuffer, camera_on, depth_buffer_of
from worldgen.render.buildings.shading import FaceLooks, draw_plate, shaded, tint
from worldgen.render.drawing import round_length_m
from worldgen.render.fonts import fitted, font
from worldgen.render.legend import Legend
from worldgen.render.marks import Picture, Rect
from worldgen.render.pixels import halved
from worldgen.text.words import round_length

WIDTH_PX = 1500
_FINER = 2  # Views are drawn this much larger, then reduced.
_APRON_M = 1.5
_SECTIONS = 40
_STRIPE_PX = 7
# Where a pin's label may go, the nearest first: pixels down, and steps to the side.
_LABEL_PLACES = sorted(
    itertools.product((-27, 27, -58, 58, -90, 90, -122, 122), (0, 1, -1, 2.5, -2.5)),
    key=lambda place: abs(place[0]) + 15 * abs(place[1]) ** 2,
)


class PieceColours(NamedTuple):
    """What to draw. The last three are by piece; striped and added pieces also show faintly through others."""

    boxes: Array
    ground: Ground
    sea_m: float
    colours: Array
    striped: Array
    added: Array


def paint_of(structure: Structure, boxes: Array, colours: Array) -> PieceColours:
    """Return some of a building's boxes, with no piece marked."""
    footing, none = structure.footing, np.zeros(len(colours), bool)
    return PieceColours(boxes, footing.ground, footing.sea_m, colours, striped=none, added=none)


def _diagonals(height_px: int, width_px: int) -> Array:
    """Return which pixels lie on a stripe, by their row plus their column."""
    return np.arange(height_px + width_px) // (_STRIPE_PX * _FINER // 2) % 3 == 0


def _stripes(height_px: int, width_px: int) -> Array:
    return np.lib.stride_tricks.sliding_window_view(_diagonals(height_px, width_px), width_px)[:height_px]


def striped_swatch(colour: palette.Colour) -> Picture:
    symbol, stripes = Picture(56, 56), np.where(_stripes(40, 44)[..., None], palette.TEXT, colour)
    drawing.inset(symbol, Picture.of(stripes.astype(np.uint8)), (6, 8))
    return symbol


def _borders(values: Array) -> Array:
    changes = np.zeros(values.shape, bool)
    changes[:, 1:] = values[:, 1:] != values[:, :-1]
    changes[1:] |= values[1:] != values[:-1]
    return changes


def _shaded(paint: PieceColours, camera: Camera, buffer: DepthBuffer) -> Array:
    """Colour every face that is seen, lit from the upper left, and outline pieces."""
    sun = np.array([0, 0.8, 0]) - 0.35 * np.array(camera.right) - 0.45 * np.array(camera.forward)
    facing = (paint.boxes["axes"] @ sun / np.linalg.norm(sun))[:, :, None] * (-1, 1)
    light, pieces = (0.74 + 0.28 * facing).reshape(-1, 1), paint.boxes["piece"].repeat(6)
    looks = FaceLooks(
        colours=np.vstack([paint.colours[pieces] * light, palette.BACKGROUND]),
        pieces=np.append(pieces, -1).astype(np.int32),
        striped=np.append(paint.striped[pieces], False),
    )
    edge_light = float(np.interp(camera.metres_per_px, (0.03, 0.2), (0.25, 0.8)))
    return shaded(buffer, looks, _diagonals(*buffer.faces.shape), edge_light)


def _ground_plate(
    paint: PieceColours, camera: Camera, buffer: DepthBuffer, pixels: Array, low: Array, high: Array
) -> None:
    # The sea's surface would hide a building that stands mostly under it.
    surface_m = paint.sea_m if (paint.boxes["centre"][:, 1] > paint.sea_m).sum() > len(paint.boxes) / 2 else -np.inf
    draw_plate(pixels, buffer, camera, paint.ground, paint.sea_m, surface_m, (low, high))


def _ground_section(
    paint: PieceColours, camera: Camera, buffer: DepthBuffer, pixels: Array, low: Array, high: Array
) -> None:
    """Draw the ground from the side: solid up to its lowest along each line of sight, and faint up to its highest."""
    right, steps_m = np.array(camera.right), np.arange(max(pixels.shape)) * camera.metres_per_px
    middle, behind = (low + high) / 2, np.linspace(-0.5, 0.5, _SECTIONS)[:, None, None] * (high - low) * camera.forward
    lines = middle + behind + right * (steps_m[: camera.width_px, None] + (camera.corner - middle) @ right)
    heights_m = heights_at(paint.ground, lines[..., 0], lines[..., 2])
    levels_m = camera.corner[1] - steps_m[: camera.height_px, None]
    below = levels_m < heights_m.min(0)
    tint(pixels, (buffer.faces < 0) & ~below & (levels_m < heights_m.max(0)), palette.BUILDING_GROUND[1], 0.9)
    tint(pixels, ~below & (levels_m < paint.sea_m), palette.BUILDING_WATER, 0.5)
    tint(pixels, below, palette.BUILDING_GROUND[0], 0.7)
    if not np.ptp(heights_m, axis=0).any():
        tint(pixels, _borders(below), palette.QUIET_TEXT, 0.9)


def _hidden(boxes: Array, camera: Camera, buffer: DepthBuffer) -> Array:
    """Return the pixels at which some boxes lie behind what is seen."""
    depth = depth_buffer_of(boxes, camera).depth
    depth -= 0.01
    return np.isfinite(depth) & (depth > buffer.depth)


def corners_of(boxes: Array) -> Array:
    """Return the corners of some boxes, as [n, 3]."""
    signs = np.array(list(itertools.product((-1, 1), repeat=3)))
    return (boxes["centre"][:, None] + signs @ (boxes["axes"] * boxes["half"][:, :, None])).reshape(-1, 3)


def without_strays(structure: Structure, boxes: Array) -> Array:
    """Return the boxes to draw. A piece that lies far from the rest would make those tiny."""
    return boxes[~structure.strays[boxes["piece"]]]


def draw_view(
    paint: PieceColours, heading_deg: float, pitch_deg: float, size_px: tuple[int, int], fit: Array | None = None
) -> tuple[Picture, Camera]:
    """Return a view and its camera. A pitch of 0 gives a side view, and 90 a plan. `fit` are the points to show."""
    boxes = paint.boxes
    corners = corners_of(boxes) if len(boxes) else np.zeros((1, 3))
    low, high = corners.min(0) - _APRON_M, corners.max(0) + _APRON_M
    if fit is None:  # Show the ground beneath too, unless it is far away.
        feet = corners[:: len(corners) // 2000 + 1].copy()
        feet[:, 1] = np.clip(heights_at(paint.ground, feet[:, 0], feet[:, 2]), low[1] - (high - low).max(), high[1])
        fit = np.vstack([corners, feet])
    if pitch_deg == 0:  # Leave room for the caption and the scale bar.
        spare = np.array([0, 0.07 * np.ptp(fit[:, 1]), 0])
        fit = np.vstack([fit - spare, fit + spare])
    camera = camera_on(fit, heading_deg, pitch_deg, size_px[0] * _FINER, size_px[1] * _FINER)
    buffer = depth_buffer_of(boxes, camera)
    pixels = _shaded(paint, camera, buffer)
    if pitch_deg == 0:
        _ground_section(paint, camera, buffer, pixels, low, high)
    elif pitch_deg < 90:
        _ground_plate(paint, camera, buffer, pixels, low, high)
    for pieces, colour in ((paint.striped, palette.FALLING), (paint.added, palette.ADDED)):
        if (marked := pieces[boxes["piece"]]).any():
            hidden = _hidden(boxes[marked], camera, buffer)
            tint(pixels, hidden if pieces is paint.added else hidden & _stripes(*hidden.shape), colour, 0.55)
            tint(pixels, _borders(hidden), colour, 0.9)
    return Picture.of(halved(pixels)), camera._replace(metres_per_px=camera.metres_per_px * _FINER)


def caption(picture: Picture, camera: Camera, text: str) -> None:
    """Give a view its name and a scale bar."""
    drawing.write(picture, (22, 26), text, font(19), palette.QUIET_TEXT, halo_px=2)
    scale_bar(picture, camera)


def scale_bar(picture: Picture, camera: Camera) -> None:
    metres, y = round_length_m(camera.metres_per_px * 140), picture.height - 24
    right = 22 + metres / camera.metres_per_px
    drawing.line(picture, [(22, y - 7), (22, y + 4), (right, y + 4), (right, y - 7)], 2, palette.TEXT)
    drawing.write(picture, (right + 10, y), round_length(metres), font(17, bold=True), halo_px=2)


def seen_from(heading_deg: float) -> str:
    """Return the side from which a camera with this heading looks, with +z as north."""
    return f"From the {direction_name(heading_deg + 180)}"


def angled_view(paint: PieceColours, heading_deg: float, size_px: tuple[int, int]) -> tuple[Picture, Camera]:
    """Return a view from above and aside, with its caption."""
    picture, camera = draw_view(paint, heading_deg, 28, size_px)
    caption(picture, camera, seen_from(heading_deg))
    return picture, camera


def pin(picture: Picture, camera: Camera, point: Vector, text: str, taken: list[Rect]) -> None:
    """Mark a point, with a label if one finds room."""
    (x, y), face = camera.pixel(point), font(17, bold=True)
    width = face.width_px(text) + 16
    for rise, side in _LABEL_PLACES:
        box = Rect.around((x + side * (width / 2 + 12), y + rise), width, 27)
        inside = box.left > 0 and box.top > 0 and box.right < picture.width and box.bottom < picture.height
        if inside and not any(box.overlaps(other) for other in taken):
            taken.append(Rect.around((x, y), 12, 12))
            drawing.line(picture, [(x, y), box.nearest((x, y))], 1.5, palette.TEXT)
            drawing.plate(picture, box, 6, palette.BACKGROUND, 0.92)
            drawing.write(picture, box.middle, text, face, anchor="mm")
            taken.append(box)
            break
    drawing.dot(picture, (x, y), 6, palette.BACKGROUND)
    drawing.dot(picture, (x, y), 4, palette.TEXT)


def stacked(top: Picture, *beneath: Picture, beside: Picture | None = None) -> Picture:
    """Return one picture with others in a row beneath it, and perhaps one to its right."""
    sheet, left = Picture(top.width + (beside.width + 2 if beside else 0), top.height + 2 + beneath[0].height), 0
    drawing.fill(sheet, (0, 0, *sheet.size), palette.RULE)
    drawing.inset(sheet, top, (0, 0))
    if beside:
        drawing.inset(sheet, beside, (top.width + 2, 0))
    for picture in beneath:
        drawing.inset(sheet, picture, (left, top.height + 2))
        left += picture.width + 2
    return sheet


def building_legend(building: Building, question: str) -> Legend:
    """Return a legend that begins with the building's name."""
    legend = Legend(0.95)
    legend.note(f"{question} Valheim {GAME_VERSION}")
    legend.title(building.name)
    return legend


def close_legend(legend: Legend, structure: Structure, unmodelled: tuple[Unmodelled, ...]) -> None:
    """Add the small print that every picture of a building has."""
    footing, strays = structure.footing, int(structure.strays.sum())
    level = f"Ground at y = {footing.level_m:.2f} m{', which is a guess' if footing.is_guessed else ''}"
    legend.gap()
    legend.note(
        f"{'The ground is as saved' if footing.source == 'save' else level}. Pieces are drawn as their colliders."
    )
    if strays:
        legend.note(f"Counted but not drawn: {counted(strays, 'piece')} far from the rest.")
    if unmodelled:
        names = ", ".join(fitted(row.prefab, font(17), 300) for row in unmodelled[:3])
        more = " and more" if len(unmodelled) > 3 else ""
        total = counted(sum(row.count for row in unmodelled), "piece")
        legend.note(f"{total} not fully modelled: {names}{more}.")
    legend.note("Drawn by worldgen, an unofficial tool.")
