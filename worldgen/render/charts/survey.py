"""The chart of a survey: a row for each variant."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from PIL import Image

from worldgen.game.tables.variants import VariantTable
from worldgen.game.version import GAME_VERSION
from worldgen.render import ink, palette
from worldgen.render.charts import parts
from worldgen.render.ink import Rect
from worldgen.render.tags import draw_badge, tags_of

if TYPE_CHECKING:
    from worldgen.seedsearch.survey import VariantStatistics

_TOP_PX = 190


def draw_survey(rows: Sequence["VariantStatistics"], seeds: int, table: VariantTable) -> Image.Image:
    """Return four panels: how often, how many, how near and how large."""
    bottom = _TOP_PX + parts.ROW_PX * len(rows)
    subtitle = (
        "Distance: from the nearest seen to the typical nearest (dot). Area: the median sector, with its land solid."
    )
    image = parts.sheet(bottom + 40, f"Biome variants in {seeds:,} worlds of Valheim {GAME_VERSION}", subtitle)
    panels = (
        ("Worlds with it", 360, 560, 1.0, "{:.0%}"),
        ("Mean count", 620, 780, max((row.mean_count for row in rows), default=0), "{:g}"),
        ("Distance, km", 840, 1180, max(((row.median_nearest_m or 0) / 1000 for row in rows), default=0), "{:g}"),
        ("Area, ha", 1240, 1450, max((row.median_area_ha or 0 for row in rows), default=0), "{:g}"),
    )
    often, many, near, large = (
        parts.axis(image, Rect(left, _TOP_PX, right, bottom), title, highest, form)
        for title, left, right, highest, form in panels
    )
    by_name = {row.variant: row for row in rows}
    for line, tag in enumerate(tags_of(table).values()):
        row, y, face = by_name[tag.name], _TOP_PX + (line + 0.5) * parts.ROW_PX, ink.font(17)
        draw_badge(image, Rect.around((55, y), 30, 21), tag)
        ink.write(image, (80, y), ink.fitted(tag.name, face, 215), face)
        ink.write(image, (345, y), tag.stars, ink.font(15, bold=True), palette.STAR, "rm")
        colour = palette.multiplier_colour(tag.star_multiplier)
        parts.bar(image, often, y, row.share_of_worlds, colour)
        parts.bar(image, many, y, row.mean_count, colour)
        parts.bar(image, large, y, row.median_area_ha or 0, colour, 0.35)
        parts.bar(image, large, y, row.median_land_ha or 0, colour)
        if row.nearest_m is not None and row.median_nearest_m is not None:
            parts.mark(image, near, y, row.median_nearest_m / 1000, (row.nearest_m / 1000, row.median_nearest_m / 1000))
    return image
