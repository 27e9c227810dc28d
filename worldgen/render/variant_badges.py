"""How a variant is named on the map and in the legend: a numbered badge, a short name, and its stars."""

from typing import NamedTuple

from PIL import Image

from worldgen.game.tables.variants import VariantTable
from worldgen.render import drawing, palette
from worldgen.render.drawing import Rect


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


def tags_of(table: VariantTable) -> dict[str, VariantBadge]:
    """Return the tag of each variant, by name, in the legend's order: by biome, and within it as in the table."""
    tags: dict[str, VariantBadge] = {}
    ordered = sorted(table, key=lambda variant: variant.biomes.value if len(variant.biomes) == 1 else 0)
    for number, variant in enumerate(ordered, 1):
        group = variant.biomes.display_name if len(variant.biomes) == 1 else "Several biomes"
        colour = palette.variant_colour(variant.name, number)
        short_name = variant.name.removesuffix(f" {group}")
        tags[variant.name] = VariantBadge(
            number=number,
            name=variant.name,
            short_name=short_name,
            group=group,
            colour=colour,
            star_multiplier=variant.star_multiplier,
        )
    return tags


def draw_badge(image: Image.Image, box: Rect, tag: VariantBadge, colour: palette.Colour | None = None) -> None:
    """Draw a variant's number on its colour."""
    height = box.bottom - box.top
    drawing.plate(image, box, height * 0.22, colour or tag.colour)
    face = drawing.font(height * (0.68 if tag.number < 100 else 0.5), bold=True)
    drawing.write(image, box.middle, str(tag.number), face, palette.BACKGROUND, "mm")


class TagStack:
    """The label of one sector: a line for each of its variants, or only their badges side by side."""

    def __init__(self, tags: list[VariantBadge], scale: float, *, with_names: bool, in_full: bool) -> None:
        self._tags, self._with_names = tags, with_names
        self._line_px, self._badge_px, self._pad_px = round(20 * scale), round(25 * scale), max(round(2 * scale), 1)
        self._face = drawing.font(15 * scale, bold=True)
        self._names = [drawing.fitted(tag.name if in_full else tag.short_name, self._face, 220 * scale) for tag in tags]
        if with_names:
            texts = (f" {name} {tag.stars}".rstrip() + " " for name, tag in zip(self._names, tags, strict=True))
            self.width = self._badge_px + round(max(map(self._face.getlength, texts))) + 2 * self._pad_px
            self.height = len(tags) * (self._line_px + self._pad_px) + self._pad_px
        else:
            star_px = round(self._face.getlength("★")) + self._pad_px if any(tag.stars for tag in tags) else 0
            self.width = len(tags) * (self._badge_px + self._pad_px) + self._pad_px + star_px
            self.height = self._line_px + 2 * self._pad_px

    def draw(self, image: Image.Image, box: Rect) -> None:
        """Draw the label in a box of its size."""
        drawing.plate(image, box, self._line_px * 0.3, palette.BACKGROUND, 0.88)
        left, top = box.left + self._pad_px, box.top + self._pad_px
        for name, tag in zip(self._names, self._tags, strict=True):
            draw_badge(image, Rect(left, top, left + self._badge_px, top + self._line_px), tag)
            if not self._with_names:
                left += self._badge_px + self._pad_px
                continue
            text_x, middle_y = left + self._badge_px, top + self._line_px / 2
            drawing.write(image, (text_x, middle_y), f" {name}", self._face)
            drawing.write(
                image, (text_x + self._face.getlength(f" {name} "), middle_y), tag.stars, self._face, palette.STAR
            )
            top += self._line_px + self._pad_px
        if not self._with_names and any(tag.stars for tag in self._tags):
            drawing.write(image, (left, box.middle[1]), "★", self._face, palette.STAR)


class TagNumbers:
    """The quietest label of a sector: the numbers of its variants, each in its colour, on no plate."""

    def __init__(self, tags: list[VariantBadge], scale: float) -> None:
        self._face, self._halo_px = drawing.font(17 * scale, bold=True), max(round(2.5 * scale), 2)
        self._parts = [(f"{tag.number} ", tag.colour) for tag in tags]
        self._parts += [("★ ", palette.STAR)] if any(tag.stars for tag in tags) else []
        self.width = round(self._face.getlength("".join(text for text, _ in self._parts).rstrip())) + 2 * self._halo_px
        self.height = round(17 * scale)

    def draw(self, image: Image.Image, box: Rect) -> None:
        """Draw the label in a box of its size."""
        x = box.left + self._halo_px
        for text, colour in self._parts:
            drawing.write(image, (x, box.middle[1]), text, self._face, colour, halo_px=self._halo_px)
            x += self._face.getlength(text)
