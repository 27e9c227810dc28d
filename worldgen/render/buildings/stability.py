"""A building in the colours that the hammer shows."""

import colorsys
import textwrap
from collections import Counter
from collections.abc import Iterable
from typing import TYPE_CHECKING

import numpy as np

from worldgen.base.arrays import Array
from worldgen.base.names import counted
from worldgen.building.model import place_text
from worldgen.building.stability import PieceSupport, Stability
from worldgen.game.positions import checked_view
from worldgen.game.tables.pieces import display_name
from worldgen.render import palette
from worldgen.render.buildings import views
from worldgen.render.buildings.plan import plan_view
from worldgen.render.buildings.views import WIDTH_PX
from worldgen.render.legend import Legend
from worldgen.render.marks import Picture, Rect

if TYPE_CHECKING:
    from worldgen.building.repair.repair import Repair

_BLUE = (0.6, 0.8, 1.0)
# The legend's bands: the least strength of each, the strength whose colour stands for it, and its name.
_BANDS = ((0.7, 1.0, "Strong"), (0.42, 0.5, "Sound"), (0.15, 0.25, "Weak"), (0.0, 0.0, "Near its limit"))
_MAX_NAMES, _MAX_POSTS = 8, 16
_VERDICT_COLUMNS = 42


def hammer_colour(strength: float | None) -> tuple[float, float, float]:
    """Return the game's RGB, which can exceed 1, for a strength from 0 to 1. None is a piece at its maximum.

    Source: the game's `WearNTear`.
    """
    if strength is None:
        return _BLUE
    hue = colorsys.rgb_to_hsv(1 - strength, strength, 0)[0]
    return colorsys.hsv_to_rgb(hue, 1 - 0.5 * strength, 1.2 - 0.3 * strength)


def strength_of(piece: PieceSupport) -> float | None:
    """Return where a standing piece lies between its minimum and half its maximum."""
    assert piece.support is not None and piece.min_support and piece.max_support
    if piece.support >= piece.max_support:
        return None
    return min(max((piece.support - piece.min_support) / (piece.max_support / 2 - piece.min_support), 0), 1)


def _shown(strength: float | None) -> palette.Colour:
    red, green, blue = (round(min(value, 1) * 250) for value in hammer_colour(strength))
    return red, green, blue


def _explain_repair(legend: Legend, repair: "Repair") -> None:
    assert repair.cost
    fell = repair.before.most_falling
    legend.note(f"Without the added supports, {f'{fell:,} would fall' if fell else 'it lacks the margin'}.")
    legend.heading("New posts", "x z")
    for post in repair.posts[:_MAX_POSTS]:
        place = place_text((post.x, post.top_y, post.z)).split()
        legend.figure(
            f"No. {post.number}: {post.length_m} m of {post.material}{', with a beam' * post.has_beam}",
            f"{place[0]} {place[2]}",
        )
    if repair.posts[_MAX_POSTS:]:
        legend.note(f"The plan has {len(repair.posts) - _MAX_POSTS} more.")
    legend.heading("Added", "pieces")
    for name, count in Counter(display_name(piece.prefab) for piece in repair.added).most_common():
        legend.counted(palette.ADDED, name, f"{count:,}")
    legend.heading("They cost")
    for supply in repair.cost.supplies:
        legend.figure(supply.name, f"{supply.amount:,}")


def support_key(result: Stability, added: int = 0) -> list[tuple[palette.Colour, str, int]]:
    """Return each colour with its meaning and its number of pieces. The last `added` pieces are not counted."""
    pieces, drawn = result.pieces[: len(result.pieces) - added], set(_boxes(result)["piece"].tolist())
    strengths = (strength_of(piece) for piece in pieces if piece.support is not None and not piece.falls)
    bands = Counter(s if s is None else next(name for least, _, name in _BANDS if s >= least) for s in strengths)
    key = [(_shown(None), "Grounded, or at its maximum", bands[None])]
    key += [(_shown(strength), name, bands[name]) for _, strength, name in _BANDS]
    key.append((palette.FALLING, "Falls", result.falling))
    grey = sum(result.pieces[position].support is None for position in drawn)
    return [*key, (palette.UNMODELLED, "Not modelled", grey)] if grey else key


def _explain(legend: Legend, result: Stability, added: int) -> None:
    legend.heading("Support", "pieces")
    for colour, name, count in support_key(result, added):
        legend.counted(views.striped_swatch(colour) if colour == palette.FALLING else colour, name, f"{count:,}")
    if result.falling:
        legend.heading("What falls most", "pieces")
        for name, count in Counter(piece.name for piece in result.pieces if piece.falls).most_common(_MAX_NAMES):
            legend.figure(name, f"{count:,}")
        legend.heading("Why", "pieces")
        for cause, count in Counter(piece.cause for piece in result.pieces if piece.cause).most_common():
            legend.figure(cause.capitalize(), f"{count:,}")
    legend.gap()
    if resting := sum(piece.rests_on is not None for piece in result.pieces):
        legend.note(f"Assumed to rest on rocks, trees or stonework, which are not drawn: {counted(resting, 'piece')}.")
    hidden = " Hidden pieces that fall show through." if result.falling else ""
    legend.note(f"The colours are the hammer's.{hidden}")
    legend.note("Computed from the game's rules; round and carved pieces count as boxes.")


def stability_picture(result: Stability, heading: float, lines: Iterable[int]) -> Picture:
    return _draw(result, None, heading, lines)


def repair_picture(repair: "Repair", heading: float, lines: Iterable[int]) -> Picture:
    return _draw(repair.after, repair if repair.added else None, heading, lines)


def _boxes(result: Stability) -> Array:
    structure = result.structure
    boxes, removed = structure.layout.boxes, [structure.lines.index_of(line) for line in result.removed]
    boxes = boxes[boxes["seen_by_fire"] | ~np.isin(boxes["piece"], boxes["piece"][boxes["seen_by_fire"]])]
    if len(removed) < len(set(boxes["piece"])):
        boxes = boxes[~np.isin(boxes["piece"], removed)]
    return views.without_strays(structure, boxes)


def support_paint(result: Stability, added: int = 0) -> views.PieceColours:
    """Return a building in the hammer's colours, but for its last `added` pieces."""
    pieces = result.pieces
    is_added = np.arange(len(pieces)) >= len(pieces) - added
    colours = np.full((len(pieces), 3), palette.UNMODELLED)
    for position, piece in enumerate(pieces):
        if piece.falls:
            colours[position] = palette.FALLING
        elif is_added[position]:
            colours[position] = palette.ADDED
        elif piece.support is not None:
            colours[position] = _shown(strength_of(piece))
    paint = views.paint_of(result.structure, _boxes(result), colours)
    return paint._replace(striped=np.array([piece.falls for piece in pieces]), added=is_added)


def _draw(result: Stability, repair: "Repair | None", heading: float, lines: Iterable[int]) -> Picture:
    heading, structure, added = checked_view(heading), result.structure, len(repair.added if repair else ())
    paint = support_paint(result, added)
    plan = plan_view(repair, (WIDTH_PX // 2 - 1, 950)) if repair else None
    top, camera = views.angled_view(paint, heading, (WIDTH_PX - (plan.width + 2 if plan else 0), 950))
    taken: list[Rect] = []
    for line in dict.fromkeys([*lines, *result.removed]):
        piece = result.pieces[structure.lines.index_of(line)]
        text = f"{'Removed: ' * (line in result.removed)}{piece.name[:40]}{structure.lines.aside(line)}"
        if line not in result.strays:
            views.pin(top, camera, piece.position, text, taken)
    sides = []
    for side_deg in (heading // 90 * 90, heading // 90 * 90 + 90):
        side, camera = views.draw_view(paint, side_deg, 0, (WIDTH_PX // 2 - 1, 480))
        views.caption(side, camera, views.seen_from(side_deg))
        sides.append(side)

    legend = views.building_legend(result.building, "Will it stand?")
    for line_of_text in textwrap.wrap(result.verdict, _VERDICT_COLUMNS):
        legend.figure(line_of_text, "")
    if repair:
        _explain_repair(legend, repair)
    _explain(legend, result, added)
    views.close_legend(legend, structure, result.building.unmodelled)
    return legend.beside(views.stacked(top, *sides, beside=plan))
