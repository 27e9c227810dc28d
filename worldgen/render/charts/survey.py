"""The charts of a survey: of all that it measured, or of single variants."""

from collections.abc import Sequence

from worldgen.base.names import counted
from worldgen.game.tables.variants import VariantTable
from worldgen.game.version import GAME_VERSION
from worldgen.questions.survey import Survey, VariantStatistics
from worldgen.render import drawing, palette
from worldgen.render.charts import parts
from worldgen.render.fonts import fitted, font
from worldgen.render.marks import Picture, Rect
from worldgen.render.variant_badges import badges_of, draw_badge
from worldgen.text.survey import frequency_of

_TOP_PX = 190
_BETWEEN_PX = 150
_FIRST_PANEL_PX, _HEADING_PX, _SHARE_PX = 130, 125, 36  # In the chart of single variants.


def _draw_variants(picture: Picture, rows: Sequence[VariantStatistics], table: VariantTable, bottom: int) -> None:
    """Draw four panels: how often, how many, how near and how large."""
    panels = (
        ("Worlds with it", 360, 560, 1.0, "{:.0%}"),
        ("Mean count", 620, 780, max((row.mean_count for row in rows), default=0), "{:g}"),
        ("Distance, km", 840, 1180, max(((row.median_nearest_m or 0) / 1000 for row in rows), default=0), "{:g}"),
        ("Area, ha", 1240, 1450, max((row.median_area_ha or 0 for row in rows), default=0), "{:g}"),
    )
    often, many, near, large = (
        parts.axis(picture, Rect(left, _TOP_PX, right, bottom), title, highest, form)
        for title, left, right, highest, form in panels
    )
    by_name = {row.variant: row for row in rows}
    for line, tag in enumerate(badges_of(table).values()):
        row, y, face = by_name[tag.name], _TOP_PX + (line + 0.5) * parts.ROW_PX, font(17)
        draw_badge(picture, Rect.around((55, y), 30, 21), tag)
        drawing.write(picture, (80, y), fitted(tag.name, face, 215), face)
        drawing.write(picture, (345, y), tag.stars, font(15, bold=True), palette.STAR, "rm")
        colour = palette.multiplier_colour(tag.star_multiplier)
        parts.bar(picture, often, y, row.share_of_worlds, colour)
        parts.bar(picture, many, y, row.mean_count, colour)
        parts.bar(picture, large, y, row.median_area_ha or 0, colour, 0.35)
        parts.bar(picture, large, y, row.median_land_ha or 0, colour)
        if row.nearest_m is not None and row.median_nearest_m is not None:
            parts.mark(
                picture, near, y, row.median_nearest_m / 1000, (row.nearest_m / 1000, row.median_nearest_m / 1000)
            )


def _draw_landmarks(picture: Picture, survey: Survey, top: int, bottom: int) -> None:
    """Draw how often each boss and trader can be walked to, how near it is, and how large the start island is."""
    note = "Lines span the middle eight worlds in ten, and a dot is the median."
    drawing.write(picture, (40, top - 95), note, font(18), palette.QUIET_TEXT)
    farthest_km = max(row.distance_m.high if row.distance_m else 0 for row in survey.landmarks) / 1000
    on_foot = parts.axis(picture, Rect(360, top, 560, bottom), "Any on foot", 1.0)
    near = parts.axis(picture, Rect(620, top, 1180, bottom), "The nearest, km from the start", farthest_km, "{:g}")
    for line, row in enumerate(survey.landmarks):
        y = top + (line + 0.5) * parts.ROW_PX
        drawing.write(picture, (40, y), row.name, font(17))
        parts.bar(picture, on_foot, y, row.share_on_foot, palette.multiplier_colour(1))
        if found := row.distance_m:
            parts.mark(picture, near, y, found.median / 1000, (found.low / 1000, found.high / 1000))
    island = survey.start_island_ha
    large = parts.axis(picture, Rect(1240, top, 1450, top + parts.ROW_PX), "Start island, ha", island.high, "{:g}")
    parts.mark(picture, large, top + parts.ROW_PX / 2, island.median, (island.low, island.high))
    drawing.write(picture, (1240, top + 2 * parts.ROW_PX), f"typically {island.median:,.0f} ha of land", font(17))


def draw_survey(survey: Survey, table: VariantTable) -> Picture:
    """Return a chart with a row for each variant, boss and trader."""
    middle = _TOP_PX + parts.ROW_PX * len(survey.variants)
    bottom = middle + _BETWEEN_PX + parts.ROW_PX * len(survey.landmarks)
    title = f"Variants, bosses and traders in {counted(len(survey.worlds), 'world')} of Valheim {GAME_VERSION}"
    subtitle = (
        "Distance from the centre: the dot is a typical world's nearest, and its line ends at the nearest of all. "
        "Area: a typical sector; the solid part is land."
    )
    picture = parts.sheet(bottom + 40, title, subtitle)
    _draw_variants(picture, survey.variants, table, middle)
    _draw_landmarks(picture, survey, middle + _BETWEEN_PX, bottom)
    return picture


def _draw_shares(picture: Picture, shares: Sequence[tuple[str, float]], title: str, left: int, top: int) -> None:
    scale = parts.axis(picture, Rect(left, top, left + 440, top + _SHARE_PX * len(shares)), title, 1.0)
    for line, (label, share) in enumerate(shares):
        y = top + (line + 0.5) * _SHARE_PX
        drawing.write(picture, (left - 16, y), label, font(18), anchor="rm")
        parts.bar(picture, scale, y, share, palette.multiplier_colour(1))
        drawing.write(picture, (scale(share) + 10, y), f"{share:.0%}", font(17, bold=True))


def draw_frequencies(survey: Survey, variants: Sequence[str]) -> Picture:
    """Return a chart of how often some variants appear, and how near the start."""
    frequencies = [frequency_of(survey, variant) for variant in variants]
    heights_px = [_HEADING_PX + _SHARE_PX * max(len(it.by_count), len(it.by_distance)) + 30 for it in frequencies]
    what = "each variant" if variants[1:] else fitted(variants[0], font(32, bold=True), 900)
    subtitle = (
        f"Shares of {counted(len(survey.worlds), 'world')} of Valheim {GAME_VERSION}. "
        "Distances are from the start temple to the centre of the nearest sector."
    )
    picture, top = (
        parts.sheet(_FIRST_PANEL_PX + sum(heights_px), f"How often {what} appears", subtitle),
        _FIRST_PANEL_PX,
    )
    for it, height_px in zip(frequencies, heights_px, strict=True):
        face = font(20)
        drawing.write(
            picture, (40, top + 20), fitted(it.variant, face, 300) + it.summary.removeprefix(it.variant), face
        )
        _draw_shares(picture, it.by_count, "Sectors in a world", 220, top + _HEADING_PX)
        _draw_shares(picture, it.by_distance, "The nearest sector", 950, top + _HEADING_PX)
        top += height_px
    return picture
