"""How a variant is named on the map and in the legend: a numbered badge, a short name, and its stars."""

from typing import NamedTuple

from worldgen.game.tables.variants import VariantTable
from worldgen.render import drawing, palette
from worldgen.render.fonts import fitted, font
from worldgen.render.marks import Picture, Rect


class VariantBadge(NamedTuple):
    """What stands for one variant. The number, not the colour, is what identifies it."""

    number: int
    name: str
    short_name: str
    group: str
    colour: palette.Colour
    star_multiplier: float

    @property
    def stars(self) -> str:
        """The multiplier as it is written, or nothing if it is 1."""
        return "" if self.star_multiplier == 1 else f"★×{self.star_multiplier:g}"


def badges_of(table: VariantTable) -> dict[str, VariantBadge]:
    """Return the badge of each variant, by name, in the legend's order: by biome, and within it as in the table."""
    badges: dict[str, VariantBadge] = {}
    ordered = sorted(table, key=lambda variant: variant.biomes.value if len(variant.biomes) == 1 else 0)
    for number, variant in enumerate(ordered, 1):
        group = variant.biomes.display_name if len(variant.biomes) == 1 else "Several biomes"
        colour = palette.variant_colour(variant.name, number)
        short_name = variant.name.removesuffix(f" {group}")
        badges[variant.name] = VariantBadge(number, variant.name, short_name, group, colour, variant.star_multiplier)
    return badges


def draw_badge(picture: Picture, box: Rect, badge: VariantBadge, colour: palette.Colour | None = None) -> None:
    """Draw a variant's number on its colour."""
    height = box.bottom - box.top
    drawing.plate(picture, box, height * 0.22, colour or badge.colour)
    face = font(height * (0.68 if badge.number < 100 else 0.5), bold=True)
    drawing.write(picture, box.middle, str(badge.number), face, palette.BACKGROUND, "mm")


class BadgeStack:
    """The label of one sector: a line for each of its variants, or only their badges side by side."""

    def __init__(self, badges: list[VariantBadge], scale: float, *, with_names: bool, in_full: bool) -> None:
        self._badges, self._with_names = badges, with_names
        self._line_px, self._badge_px, self._pad_px = round(20 * scale), round(25 * scale), max(round(2 * scale), 1)
        self._face = font(15 * scale, bold=True)
        names = (badge.name if in_full else badge.short_name for badge in badges)
        self._names = [fitted(name, self._face, 220 * scale) for name in names]
        if with_names:
            texts = (f" {name} {badge.stars}".rstrip() + " " for name, badge in zip(self._names, badges, strict=True))
            self.width = self._badge_px + round(max(map(self._face.width_px, texts))) + 2 * self._pad_px
            self.height = len(badges) * (self._line_px + self._pad_px) + self._pad_px
        else:
            star_px = round(self._face.width_px("★")) + self._pad_px if any(badge.stars for badge in badges) else 0
            self.width = len(badges) * (self._badge_px + self._pad_px) + self._pad_px + star_px
            self.height = self._line_px + 2 * self._pad_px

    def draw(self, picture: Picture, box: Rect) -> None:
        drawing.plate(picture, box, self._line_px * 0.3, palette.BACKGROUND, 0.88)
        left, top = box.left + self._pad_px, box.top + self._pad_px
        for name, badge in zip(self._names, self._badges, strict=True):
            draw_badge(picture, Rect(left, top, left + self._badge_px, top + self._line_px), badge)
            if not self._with_names:
                left += self._badge_px + self._pad_px
                continue
            text_x, middle_y = left + self._badge_px, top + self._line_px / 2
            drawing.write(picture, (text_x, middle_y), f" {name}", self._face)
            stars_x = text_x + self._face.width_px(f" {name} ")
            drawing.write(picture, (stars_x, middle_y), badge.stars, self._face, palette.STAR)
            top += self._line_px + self._pad_px
        if not self._with_names and any(badge.stars for badge in self._badges):
            drawing.write(picture, (left, box.middle[1]), "★", self._face, palette.STAR)


class BadgeNumbers:
    """The quietest label of a sector: the numbers of its variants, each in its colour, on no plate."""

    def __init__(self, badges: list[VariantBadge], scale: float) -> None:
        self._face, self._halo_px = font(17 * scale, bold=True), max(round(2.5 * scale), 2)
        self._parts = [(f"{badge.number} ", badge.colour) for badge in badges]
        self._parts += [("★ ", palette.STAR)] if any(badge.stars for badge in badges) else []
        self.width = round(self._face.width_px("".join(text for text, _ in self._parts).rstrip())) + 2 * self._halo_px
        self.height = round(17 * scale)

    def draw(self, picture: Picture, box: Rect) -> None:
        x = box.left + self._halo_px
        for text, colour in self._parts:
            drawing.write(picture, (x, box.middle[1]), text, self._face, colour, halo_px=self._halo_px)
            x += self._face.width_px(text)
