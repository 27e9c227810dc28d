"""A plan of a building's effect areas, and where fire costs it pieces."""

from collections import Counter

import numpy as np

from worldgen.base.arrays import Array
from worldgen.base.errors import InputError
from worldgen.building.bvh import extents
from worldgen.building.fire.areas import BURNING, FRIGHT, HEAT, PLAYER_BASE, EffectArea
from worldgen.building.fire.check import FireReport
from worldgen.building.fire.flammability import burnable_pieces, uncertain_pieces
from worldgen.building.fire.spread import Spread
from worldgen.building.ground import heights_at
from worldgen.game.positions import checked_view
from worldgen.game.tables.pieces import Vector
from worldgen.render import drawing, palette
from worldgen.render.buildings import views
from worldgen.render.buildings.depth_buffer import Camera
from worldgen.render.buildings.views import WIDTH_PX, PieceColours
from worldgen.render.drawing import ramp_colours
from worldgen.render.fonts import font
from worldgen.render.legend import Legend
from worldgen.render.marks import Picture, Rect
from worldgen.render.pixels import blend

_CUT_M = 1.5  # The plan leaves out what begins further above the lowest fireplace.
_EDGE_PX = 2
_AREA_NAMES = {PLAYER_BASE: "Player base", FRIGHT: "Frightens creatures", HEAT: "Heat", BURNING: "Burns a character"}


def _name_of(area: EffectArea) -> str:
    return _AREA_NAMES.get(area.configuration) or ", ".join(area.roles) or area.status or "No role"


def _fireplace_spots(camera: Camera, report: FireReport) -> list[Rect]:
    """Return where the fireplaces are marked, which no label may cover."""
    return [Rect.around(camera.pixel(fireplace.position), 12, 12) for fireplace in report.listed_fireplaces]


def mark_fireplaces(picture: Picture, camera: Camera, report: FireReport, taken: list[Rect]) -> None:
    """Mark the fireplaces in a view, each with its number in the table."""
    taken += _fireplace_spots(camera, report)
    for fireplace in report.listed_fireplaces:
        views.pin(picture, camera, fireplace.position, str(fireplace.number), taken)


def _depths_px(camera: Camera, areas: list[EffectArea], size_px: tuple[int, int]) -> Array:
    """Return how far each pixel lies inside the area that it is deepest in. It is -1 outside all."""
    depths = np.full(size_px[::-1], -1, np.float32)
    for area in areas:
        radius = area.radius_m / camera.metres_per_px
        (xs, x), (ys, y) = (
            (slice(*np.clip([int(middle - radius) - 1, int(middle + radius) + 2], 0, side).tolist()), middle - 0.5)
            for middle, side in zip(camera.pixel(area.centre), size_px, strict=True)
        )
        rows, columns = np.ogrid[ys, xs]
        np.maximum(depths[ys, xs], radius - np.sqrt((rows - y) ** 2 + (columns - x) ** 2), out=depths[ys, xs])
    return depths


def _draw_areas(picture: Picture, camera: Camera, areas: list[EffectArea], taken: list[Rect]) -> None:
    """Tint and outline the union of areas of one configuration, and name it on its edge."""
    configuration, depths = areas[0].configuration, _depths_px(camera, areas, picture.size)
    colour, tint = palette.area_colour(configuration), 0.04 if configuration == PLAYER_BASE else 0.16
    opacity = np.interp(depths, [-0.5, 0.5, _EDGE_PX - 0.5, _EDGE_PX + 0.5], [0, 255, 255, 255 * tint])
    assert picture.pixels is not None
    blend(picture.pixels, colour, opacity.astype(np.uint8), range(256))
    face, (rows, columns) = font(17, bold=True), np.nonzero(opacity == 255)
    for spot in range(0, len(rows), len(rows) // 50 + 1):
        box = Rect.around((int(columns[spot]), int(rows[spot])), face.width_px(_name_of(areas[0])) + 12, 24)
        if box.top > 40 and 0 < box.left < box.right < picture.width and not any(map(box.overlaps, taken)):
            drawing.write(picture, box.middle, _name_of(areas[0]), face, colour, "mm", halo_px=3)
            taken.append(box)
            break


def _plan(report: FireReport, paint: PieceColours, size_px: tuple[int, int], at: Vector | None) -> Picture:
    # A base area reaches so far that it would only make the building small.
    boxes, shown = paint.boxes, [area for area in report.areas if area.configuration != PLAYER_BASE] or report.areas
    reaches = [np.add(area.centre, np.multiply(side, area.radius_m)) for area in shown for side in (-1, 1)]
    fit = np.vstack([views.corners_of(boxes), *reaches, *([at] if at else [])])

    def above_ground_m(points: Array) -> Array:
        return points[:, 1] - np.maximum(heights_at(paint.ground, points[:, 0], points[:, 2]), paint.sea_m)

    fireplaces = np.reshape([fireplace.position for fireplace in report.fireplaces], (-1, 3))
    cut_m = above_ground_m(fireplaces).min(initial=np.inf) + _CUT_M
    below = boxes[above_ground_m(boxes["centre"]) - extents(boxes)[:, 1] < cut_m]
    picture, camera = views.draw_view(paint._replace(boxes=below), 0, 90, size_px, fit)
    taken = [Rect(0, 0, 420, 44), *_fireplace_spots(camera, report)]  # The first is the caption's place.
    for configuration in sorted({area.configuration for area in report.areas}, reverse=True):
        _draw_areas(picture, camera, [area for area in report.areas if area.configuration == configuration], taken)
    if at:
        views.pin(picture, camera, at, "you", taken)
    mark_fireplaces(picture, camera, report, taken)
    views.caption(picture, camera, "Plan, north up" + ", at the lowest fireplace" * (len(below) < len(boxes)))
    return picture


def risk_paint(report: FireReport, spread: Spread | None) -> PieceColours:
    """Return a building coloured by how often each piece is lost, and else by whether it can burn."""
    structure = report.structure
    boxes = views.without_strays(structure, structure.visible_boxes)
    if not len(boxes):
        raise InputError("there is nothing to draw: the shape of no piece is known")
    colours = np.where(burnable_pieces(report.building)[:, None], palette.TIMBER, palette.UNMODELLED)
    colours[uncertain_pieces(structure)] = palette.UNCERTAIN
    for piece in spread.pieces if spread and spread.possible else ():
        if lost := piece.burnt + piece.fell:
            colours[structure.lines.index_of(piece.line)] = ramp_colours(palette.RISK, np.array([100 * lost]))[0]
    return views.paint_of(structure, boxes, colours)


def unharmed_key(report: FireReport, spread: Spread | None) -> list[tuple[palette.Colour, str]]:
    """Return what the colours of the pieces that are never lost mean."""
    key = [(palette.TIMBER, "Never lost" if spread and spread.possible else "Can burn")]
    key.append((palette.UNMODELLED, "Does not burn"))
    return [*key, (palette.UNCERTAIN, "Unknown")] if uncertain_pieces(report.structure).any() else key


def _explain(legend: Legend, report: FireReport, spread: Spread | None) -> None:
    if spread and spread.possible:
        chance = spread.chance_of_fire
        legend.heading(f"Within {spread.minutes:g} minutes", f"{spread.runs:,} runs")
        legend.figure("Chance of a fire", f"{chance.share:.1%}")
        legend.figure("95% interval", f"{chance.low:.1%} to {chance.high:.1%}")
        if spread.chance_if_fed:
            legend.figure("If fireplaces are kept fed", f"{spread.chance_if_fed.share:.1%}")
        legend.figure("Pieces lost, on average", f"{spread.mean_burnt + spread.mean_fell:,.1f}")
        legend.heading("Runs in which a piece is lost", "%")
        legend.ramp(palette.RISK)
        legend.swatches(unharmed_key(report, spread), 2)
        legend.note("Statistical; smoke is an estimate.")
    else:
        if not report.conditions.spreads:
            legend.note("Nothing can spread: fire hazards are off.")
        legend.swatches(unharmed_key(report, spread), 2)
    is_saved = report.building.hints.saved
    if report.fireplaces:
        legend.heading("Fireplaces", "fuel lasts" if is_saved else "line")
    for fireplace in report.listed_fireplaces:
        state = ", blocked" if fireplace.blocked else ", wet" if fireplace.wet else ""
        lasts = (
            "for ever" if fireplace.burn_s is None else f"{fireplace.burn_s / 3600:.1f} h" if fireplace.fuel else "out"
        )
        legend.figure(f"{fireplace.number}  {fireplace.name}{state}", lasts if is_saved else str(fireplace.line))
    if unlisted := len(report.fireplaces) - len(report.listed_fireplaces):
        legend.note(f"and {unlisted:,} more")
    legend.heading("Fuel", "a game day")
    for item, amount in report.fuel_per_day.items():
        legend.figure(item, f"{amount:g}")
    if not report.fuel_per_day:
        legend.note("No fireplace needs any.")
    if report.areas:
        legend.heading("Areas (estimated)", "number")
    for (configuration, name), count in sorted(Counter((a.configuration, _name_of(a)) for a in report.areas).items()):
        legend.counted(palette.area_colour(configuration), name, f"{count:,}")


def fire_picture(report: FireReport, spread: Spread | None, heading: float, at: Vector | None) -> Picture:
    heading, structure = checked_view(heading), report.structure
    paint = risk_paint(report, spread)
    if spread and spread.possible:
        top, camera = views.angled_view(paint, heading, (WIDTH_PX, 850))
        labels = {it.line: f"{it.name} (no. {it.number})" for it in report.fireplaces}
        culprits = {blame.line: labels[blame.line] for blame in spread.blame[:3] if blame.started and blame.line}
        taken: list[Rect] = []
        for line, text in (culprits | {spread.ignited_line: "Lit here"}).items():
            if line:
                views.pin(top, camera, structure.lines.piece_on(line).position, text, taken)
        back, _ = views.angled_view(paint, heading + 180, (WIDTH_PX // 2 - 1, 700))
        picture = views.stacked(top, _plan(report, paint, back.size, at), back)
    else:
        picture = _plan(report, paint, (1300, 1200), at)
    legend = views.building_legend(report.building, "Will it burn?")
    _explain(legend, report, spread)
    views.close_legend(legend, structure, report.unmodelled)
    return legend.beside(picture)
