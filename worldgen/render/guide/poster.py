"""A poster of what each variant is good for, how to recognise it, and how much it changes."""

import random
from collections.abc import Sequence

from worldgen.game.biomes import Biome
from worldgen.game.tables.variants import VariantTable
from worldgen.questions.variant_table import VariantRule
from worldgen.render import drawing, palette
from worldgen.render.fonts import font
from worldgen.render.guide import cards
from worldgen.render.guide.cards import CARD_PX, PAD_PX, write_wrapped
from worldgen.render.marks import Picture, Rect
from worldgen.render.palette import Colour
from worldgen.render.variant_badges import VariantBadge, badges_of
from worldgen.text import guide

_TILE_PX, _TILES_TOP_PX = 124, 68
_MOST_DOTS = 90


def _tile(ground: Colour, label: str, count: int, colour: Colour, spots: random.Random) -> Picture:
    tile = Picture(_TILE_PX, _TILE_PX, ground)
    for _ in range(count):
        spot = spots.uniform(6, _TILE_PX - 6), spots.uniform(6, _TILE_PX - 26)
        drawing.dot(tile, spot, 4.6, palette.BACKGROUND)
        drawing.dot(tile, spot, 3.4, colour)
    drawing.plate(tile, Rect(0, _TILE_PX - 21, _TILE_PX, _TILE_PX), 0, palette.BACKGROUND, 0.75)
    drawing.write(tile, (_TILE_PX / 2, _TILE_PX - 11), label, font(14), anchor="mm")
    return tile


def _draw_tiles(card: Picture, rule: VariantRule, first: cards.Bars | None, colour: Colour) -> None:
    """Show a card's first figure as dots on its biome's ground. Only the two numbers' ratio is true."""
    ground, spots = palette.BIOMES[Biome.from_name(rule.main_biome)][0], random.Random(rule.name)
    values = (first.own, first.usual) if first else (0.0, 0.0)
    dots_each = min(max(max(values), _MOST_DOTS / 4), _MOST_DOTS) / (max(values) or 1)
    for row, (label, value) in enumerate(zip(("With it", "Without"), values, strict=True)):
        tile = _tile(ground, label, round(value * dots_each), colour, spots)
        drawing.inset(card, tile, (PAD_PX, _TILES_TOP_PX + row * (_TILE_PX + 6)))


def _card(rule: VariantRule, badge: VariantBadge) -> Picture:
    card, figures, small = Picture(*CARD_PX, palette.PANEL), cards.bars_of(rule), font(16)
    cards.write_name(card, PAD_PX, badge, 28, with_stars=bool(rule.starred))
    _draw_tiles(card, rule, next(iter(figures), None), badge.colour)
    box = Rect(_TILE_PX + 2 * PAD_PX, _TILES_TOP_PX - 4, card.width - PAD_PX, card.height - 8)
    biomes = ", ".join(rule.biomes) if len(rule.biomes) <= 3 else "Most biomes"
    where = f"{biomes} · up to {rule.max_count} a world · beyond {rule.min_distance_m:,g} m"
    face = font(20, bold=True)
    y = write_wrapped(
        card, box._replace(bottom=box.top + 24), where if rule.enabled else "Disabled", small, palette.QUIET_TEXT
    )
    offer = cards.offer_text(rule, face, box.right - box.left, 2)
    y = write_wrapped(card, box._replace(top=y + 4, bottom=y + 60), offer, face, badge.colour)
    y = write_wrapped(card, box._replace(top=y + 2, bottom=y + 48), rule.recognise, small)
    write_wrapped(card, box._replace(top=y, bottom=y + 24), guide.danger_text(rule.uses), small, palette.UNMET)
    columns, bars = 1 + (len(figures) > 2), box._replace(top=box.bottom - 2 * cards.BAR_ROW_PX)
    width_px = (box.right - box.left + PAD_PX) / columns
    for column in range(columns):
        left = box.left + column * width_px
        cards.draw_bars(
            card, bars._replace(left=left, right=left + width_px - PAD_PX), figures[column::columns], badge.colour
        )
    return card


def poster(rules: Sequence[VariantRule], table: VariantTable) -> Picture:
    """Return a card for each of some variants of a table, by biome."""
    badges = badges_of(table)
    drawn = [_card(rule, badges[rule.name]) for rule in sorted(rules, key=lambda rule: badges[rule.name].number)]
    title = (
        f"The {len(rules)} biome variants of Valheim" if len(rules) == len(table) > 1 else "Biome variants of Valheim"
    )
    subtitle = "The game places them, but never names them. Dots and bars compare each with its plain biome."
    return cards.sheet(title, subtitle, drawn, guide.method_text(rules))
