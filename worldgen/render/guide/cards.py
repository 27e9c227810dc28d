"""What the poster and a world's guide share: a sheet of cards, wrapped text, and bars for amounts."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from worldgen.base.names import plural
from worldgen.game.version import GAME_VERSION
from worldgen.guide.amounts import Amount
from worldgen.guide.entries import GuideEntry
from worldgen.render import drawing, palette
from worldgen.render.fonts import LONGEST_TEXT, Font, fitted, font
from worldgen.render.marks import Picture, Rect
from worldgen.render.palette import Colour
from worldgen.render.variant_badges import VariantBadge, draw_badge
from worldgen.text import guide, words

CARD_PX, GAP_PX, PAD_PX, BAR_ROW_PX = (720, 340), 20, 20, 56
COLUMNS, _MARGIN_PX, _TITLE_PX, _NOTE_PX = 4, 40, 170, 30
_LINE_SPACING = 1.36


def _lines(text: str, face: Font, width_px: float) -> list[str]:
    lines: list[str] = []
    for word in text.split():
        if lines and len(lines[-1] + word) < LONGEST_TEXT and face.width_px(f"{lines[-1]} {word}") <= width_px:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


def write_wrapped(picture: Picture, box: Rect, text: str, face: Font, colour: Colour = palette.TEXT) -> float:
    """Write as many lines as fit into a box, and return where they end."""
    width_px, line_px = box.right - box.left, face.size_px * _LINE_SPACING
    lines, room = _lines(text, face, width_px), max(int((box.bottom - box.top) / line_px), 0)
    shown = lines if len(lines) <= room else [*lines[: room - 1], " ".join(lines[room - 1 :])][:room]
    for number, line in enumerate(shown):
        drawing.write(
            picture, (box.left, box.top + (number + 0.5) * line_px), fitted(line, face, width_px), face, colour
        )
    return box.top + len(shown) * line_px


def write_name(card: Picture, left: float, badge: VariantBadge, size_px: int, *, with_stars: bool) -> None:
    """Write a card's first line."""
    y, right = PAD_PX + 14, card.width - PAD_PX
    stars = badge.stars if with_stars else ""
    face, star_face = font(size_px, bold=True), font(size_px - 3, bold=True)
    draw_badge(card, Rect.around((left + 18, y), 36, 27), badge)
    drawing.write(card, (left + 46, y), fitted(badge.name, face, right - left - 46 - star_face.width_px(stars)), face)
    drawing.write(card, (right, y), stars, star_face, palette.STAR, "rm")


def offer_text(entry: GuideEntry, face: Font, width_px: float, lines: int) -> str:
    """Return what a variant is good for, with as many of its uses as fit some lines."""
    if not entry.sampled_worlds:
        return "Its amounts are unknown."
    uses = guide.good_for(entry.uses, with_danger=False) or (guide.no_use_text(entry),)
    texts = [f"{words.capitalised('; '.join(uses[:count]))}." for count in range(1, len(uses) + 1)]
    return next((text for text in reversed(texts) if len(_lines(text, face, width_px)) <= lines), texts[0])


class Bars(NamedTuple):
    """One figure with a variant and without it."""

    name: str
    unit: str
    own: float
    usual: float
    written: Callable[[float], str] = words.figure


def bars_of(entry: GuideEntry) -> list[Bars]:
    """Return one figure for each name: first those that a use rests on, and then by how much they change."""

    def of_amount(amount: Amount) -> Bars:
        unit = ", ".join(filter(None, [amount.unit, amount.when]))
        return Bars(plural(amount.name), unit, amount.with_variant, amount.without_variant)

    stars = Bars("Two stars", "of those that get stars", entry.star_odds[2], entry.plain_star_odds[2], words.odds)
    others = map(of_amount, (it for it in guide.telling_amounts(entry) if not it.when))
    by_name: dict[str, Bars] = {}
    for bars in (
        *(of_amount(use.amount) if use.amount else stars for use in entry.uses),
        *sorted(others, key=lambda it: min(it.own, it.usual) / max(it.own, it.usual)),
    ):
        by_name.setdefault(bars.name, bars)
    return list(by_name.values())


def draw_bars(card: Picture, box: Rect, figures: Sequence[Bars], colour: Colour) -> None:
    """Draw as many figures as fit, each as a bar with the variant over a grey one without it."""
    face, bold, small, width_px = font(17), font(17, bold=True), font(13), box.right - box.left
    for number, (name, unit, own, usual, written) in enumerate(figures[: int((box.bottom - box.top) // BAR_ROW_PX)]):
        y, against = box.top + number * BAR_ROW_PX + 11, f" vs {written(usual)}"
        drawing.write(card, (box.right, y), against, face, palette.QUIET_TEXT, "rm")
        figure_px = box.right - face.width_px(against)
        drawing.write(card, (figure_px, y), written(own), bold, colour, "rm")
        room_px = figure_px - bold.width_px(written(own)) - 8 - box.left
        name_face = next((font(size) for size in (17, 15) if font(size).width_px(name) <= room_px), small)
        drawing.write(card, (box.left, y), fitted(name, name_face, room_px), name_face)
        for top, height, value, ink in ((y + 26, 6, own, colour), (y + 34, 4, usual, palette.FAINT_TEXT)):
            length = max(width_px * value / (max(own, usual) or 1), 2)
            drawing.fill(card, (round(box.left), round(top), round(box.left + length), round(top + height)), ink)
        drawing.write(card, (box.right, y + 16), unit, small, palette.QUIET_TEXT, "rm")


def sheet_width_px(card_count: int) -> int:
    """Return the width between a sheet's margins. It has room for two cards at least."""
    return min(max(card_count, 2), COLUMNS) * (CARD_PX[0] + GAP_PX) - GAP_PX


def sheet(title: str, subtitle: str, cards: Sequence[Picture], notes: str, lead: Picture | None = None) -> Picture:
    """Return a title, a picture that leads, some cards in rows, and the small print."""
    width_px, small = lead.width if lead else sheet_width_px(len(cards)), font(20)
    columns, top = (width_px + GAP_PX) // (CARD_PX[0] + GAP_PX), _TITLE_PX + (lead.height + GAP_PX if lead else 0)
    bottom = top + math.ceil(len(cards) / columns) * (CARD_PX[1] + GAP_PX)
    notes = f"{notes} Valheim {GAME_VERSION}. Drawn by worldgen, an unofficial tool."
    height_px = bottom + len(_lines(notes, small, width_px)) * _NOTE_PX + _MARGIN_PX
    picture, face = Picture(width_px + 2 * _MARGIN_PX, height_px, palette.BACKGROUND), font(60, bold=True)
    drawing.write(picture, (_MARGIN_PX, 70), fitted(title, face, width_px), face)
    drawing.write(picture, (_MARGIN_PX, 130), fitted(subtitle, font(26), width_px), font(26), palette.QUIET_TEXT)
    if lead:
        drawing.inset(picture, lead, (_MARGIN_PX, _TITLE_PX))
    for index, card in enumerate(cards):
        row, column = divmod(index, columns)
        drawing.inset(picture, card, (_MARGIN_PX + column * (CARD_PX[0] + GAP_PX), top + row * (CARD_PX[1] + GAP_PX)))
    write_wrapped(picture, Rect(_MARGIN_PX, bottom, _MARGIN_PX + width_px, height_px), notes, small, palette.QUIET_TEXT)
    return picture
