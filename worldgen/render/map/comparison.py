"""Seeds side by side: a card for each, with its start area and the figures in which it differs from the others."""

import math
import textwrap

from worldgen.compiled.threads import checked_jobs, one_each
from worldgen.game.catalogue import START_ISLAND
from worldgen.game.seeds import Seed
from worldgen.game.version import GAME_VERSION
from worldgen.game.view import View
from worldgen.questions.compare import SeedComparison
from worldgen.render import drawing, palette
from worldgen.render.fonts import fitted, font
from worldgen.render.map.start_area import draw_start_area, marks_of
from worldgen.render.marks import Picture, Rect
from worldgen.render.variant_badges import VariantBadge, draw_badge
from worldgen.seedsearch.results import SeedFigures
from worldgen.stages import Stages
from worldgen.text.compare import FigureRow, criteria_rows, island_rows, landmark_rows
from worldgen.text.verdicts import standing, verdict

_MAP_PX, _GAP_PX, _PAD_PX = 720, 24, 18
_TITLE_PX, _HEAD_PX, _ROW_PX, _KEY_PX = 104, 60, 27, 240
_LETTERS_A_CARD = 62
_ISLAND_M = 3200.0  # Most of a large start island lies this near.
_RADII_M = 2600.0, 6500.0  # The least and the most that a card shows around the start.


def _radius_m(comparison: SeedComparison) -> float:
    spans_m = [abs(mark[axis] - it.start[axis]) for it in comparison.seeds for mark in marks_of(it) for axis in (0, 1)]
    least_m = _ISLAND_M if START_ISLAND in comparison.criteria.names else _RADII_M[0]
    return min(max(1.1 * max(spans_m, default=_ISLAND_M), least_m), _RADII_M[1])


def _write_row(card: Picture, row: FigureRow, index: int, left: int, right: int, y: float, remark_px: int) -> None:
    cell, face, bold = row.cells[index], font(16), font(16, bold=True)
    if cell.met is not None:
        sign, colour = ("✓", palette.MET) if cell.met else ("✗", palette.UNMET)
        drawing.write(card, (right, y), sign, font(19, bold=True), colour, "rm")
    remark = cell.remark.replace("another on foot at", "walk")  # There is little room, and a note explains it.
    drawing.write(card, (right, y), remark, font(14), palette.MET if "walk" in remark else palette.QUIET_TEXT, "rm")
    text = fitted(cell.text, bold, (right - left) / 2)
    drawing.write(card, (right - remark_px, y), text, bold, palette.STAR if row.is_best(index) else palette.TEXT, "rm")
    room_px = right - remark_px - left - bold.width_px(text) - 10
    is_kept = "★" in row.label and face.width_px(row.label) < room_px
    drawing.write(card, (left, y), row.label if is_kept else fitted(row.label, face, room_px), face, palette.QUIET_TEXT)


class _Cards:
    """The rows that every card has, below its map: conditions and preferences, and then two columns of figures."""

    def __init__(self, comparison: SeedComparison) -> None:
        seeds = self._seeds = comparison.seeds
        self._criteria = list(criteria_rows(comparison))
        self._island = [row for row in island_rows(seeds) if row.differs or len(seeds) == 1]
        self._landmarks = list(landmark_rows(seeds, only_early=True))
        lines = len(self._criteria) + bool(self._criteria) / 2 + max(len(self._island), len(self._landmarks))
        self.height_px = round(_HEAD_PX + _MAP_PX + lines * _ROW_PX + 1.5 * _PAD_PX)

    def draw(self, index: int, area: Picture) -> Picture:
        figures, card = self._seeds[index], Picture(_MAP_PX, self.height_px, palette.PANEL)
        left, right, face = _PAD_PX, _MAP_PX - _PAD_PX, font(30, bold=True)
        text = fitted(figures.seed_text or '""', face, 330)
        drawing.write(card, (left, _HEAD_PX / 2), text, face)
        beside = left + face.width_px(text) + 14, _HEAD_PX / 2 + 4
        drawing.write(card, beside, f"integer {figures.seed}", font(15), palette.FAINT_TEXT)
        if figures.score is not None:
            colour = palette.STAR if standing(figures) == min(map(standing, self._seeds)) else palette.TEXT
            drawing.write(card, (right, _HEAD_PX / 2), f"score {figures.score:.1f}", font(22, bold=True), colour, "rm")
        drawing.inset(card, area, (0, _HEAD_PX))
        y = _HEAD_PX + _MAP_PX + _PAD_PX + _ROW_PX / 4
        for row in self._criteria:
            _write_row(card, row, index, left, right, y, 90 if figures.parts else 42)
            y += _ROW_PX
        if self._criteria:
            drawing.fill(card, (left, round(y - _ROW_PX / 4), right, round(y - _ROW_PX / 4) + 1), palette.RULE)
            y += _ROW_PX / 2
        for line, row in enumerate(self._island):
            _write_row(card, row, index, left, 290, y + line * _ROW_PX, 0)
        for line, row in enumerate(self._landmarks):
            _write_row(card, row, index, 320, right, y + line * _ROW_PX, 150)
        return card


def _draw_key(
    picture: Picture, top: float, per_row: int, tags: list[VariantBadge], markers: dict[str, Picture]
) -> None:
    face = font(15)
    entries: list[str | VariantBadge] = [*markers, *tags]
    for index, entry in enumerate(entries):
        x, y = _GAP_PX + index % per_row * _KEY_PX, top + (index // per_row + 0.5) * _ROW_PX
        if isinstance(entry, str):
            drawing.inset(picture, markers[entry], (x, round(y) - 13), (26, 26))
            drawing.write(picture, (x + 32, y), fitted(entry, face, _KEY_PX - 40), face, palette.QUIET_TEXT)
            continue
        draw_badge(picture, Rect.around((x + 13, y), 25, 19), entry)
        name = fitted(entry.name, face, _KEY_PX - 36 - face.width_px(entry.stars))
        drawing.write(picture, (x + 32, y), name, face, palette.QUIET_TEXT)
        drawing.write(picture, (x + 36 + face.width_px(name), y), entry.stars, font(13, bold=True), palette.STAR)


def comparison_picture(comparison: SeedComparison, *, title: str | None = None, jobs: int | None = None) -> Picture:
    """Return one picture of the start areas of the seeds that `compare` was given, all at one scale."""
    seeds, cards, radius_m = comparison.seeds, _Cards(comparison), _radius_m(comparison)

    def area_of(figures: SeedFigures) -> tuple[Picture, set[VariantBadge], list[tuple[Picture, str]]]:
        stages = Stages(Seed(figures.seed, comparison.worldgen_version), comparison.variant_table)
        return draw_start_area(
            stages, View(figures.start, radius_m, _MAP_PX), comparison.criteria.names, marks_of(figures)
        )

    areas = list(one_each(area_of, seeds, checked_jobs(jobs)))
    tags = sorted({tag for _, shown, _ in areas for tag in shown})
    markers = {name: sprite for _, _, shown in areas for sprite, name in shown}
    columns = len(seeds) if len(seeds) <= 3 else min(math.ceil(math.sqrt(len(seeds))), 4)
    width_px, rows = columns * (_MAP_PX + _GAP_PX) + _GAP_PX, math.ceil(len(seeds) / columns)
    why_best = textwrap.wrap(verdict(comparison) or "", _LETTERS_A_CARD * columns)
    top = _TITLE_PX + len(why_best) * _ROW_PX + _PAD_PX * bool(why_best)
    per_row, key_top = (width_px - 2 * _GAP_PX) // _KEY_PX, top + rows * (cards.height_px + _GAP_PX)
    notes = [
        "Land that you cannot walk to is dim. Variants in a condition stay bright.",
        "Distances are from the start temple, unless they say otherwise. Gold is best.",
        "A distance after “walk” is that of another, on foot. A trader settles at one candidate."
        + (" Rings mark matches." if any(map(marks_of, seeds)) else ""),
    ]
    notes = notes if columns == 1 else [" ".join(notes[:2]), *notes[2:]]
    notes_top = key_top + math.ceil((len(tags) + len(markers)) / per_row) * _ROW_PX + _PAD_PX
    picture = Picture(width_px, notes_top + len(notes) * _ROW_PX + _PAD_PX, palette.BACKGROUND)

    face = font(32, bold=True)
    title = title or ("A seed's start area" if len(seeds) == 1 else f"{len(seeds)} seeds side by side")
    drawing.write(picture, (_GAP_PX, 40), fitted(title, face, width_px - 2 * _GAP_PX), face)
    about = f"Valheim {GAME_VERSION}, world-gen version {comparison.worldgen_version}."
    about += " Drawn by worldgen, an unofficial tool."
    drawing.write(picture, (_GAP_PX, 78), about, font(16), palette.QUIET_TEXT)
    for line, text in enumerate(why_best):
        shown = fitted(text, font(20), width_px - 2 * _GAP_PX)
        drawing.write(picture, (_GAP_PX, _TITLE_PX + (line + 0.3) * _ROW_PX), shown, font(20), palette.STAR)
    for index, (area, _, _) in enumerate(areas):
        row, column = divmod(index, columns)
        corner = _GAP_PX + column * (_MAP_PX + _GAP_PX), top + row * (cards.height_px + _GAP_PX)
        drawing.inset(picture, cards.draw(index, area), corner)
    _draw_key(picture, key_top, per_row, tags, markers)
    for line, note in enumerate(notes):
        drawing.write(picture, (_GAP_PX, notes_top + (line + 0.5) * _ROW_PX), note, font(16), palette.QUIET_TEXT)
    return picture
