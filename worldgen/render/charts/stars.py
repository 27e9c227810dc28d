"""Observed against expected star rates."""

from worldgen.base.names import counted
from worldgen.render import drawing, palette
from worldgen.render.charts import parts
from worldgen.render.fonts import fitted, font
from worldgen.render.marks import Picture, Rect
from worldgen.spawn.odds import star_odds
from worldgen.spawn.star_reports import SaveStarReport, StarCheck, StarReport, TallyReport
from worldgen.text.words import odds


def _star_text(stars: int) -> str:
    return f"{'★' * stars}  {counted(stars, 'star')}".strip()


def _draw_rolls(report: StarReport) -> Picture:
    """Return a chart with a row for each variant, on which its creatures' observed rates lie on top of each other."""
    rows: dict[str, list[StarCheck]] = {}
    for check in sorted(report.checks, key=lambda check: -check.star_multiplier):
        if check.expected == star_odds(check.star_multiplier, report.settings):  # A row has one pair of bars.
            rows.setdefault(check.variant or "No variant", []).append(check)
    failed = sum(not check.passed for check in report.checks)
    total = len(report.checks)
    title = f"Star rates: {failed} of {total} checks FAILED" if failed else f"Star rates: all {total} checks passed"
    subtitle = (
        f"Bars: the game's formula. Dots: {report.samples:,} simulated rolls for each creature with the usual "
        "odds, with exact intervals. Not measured in play."
    )
    top, bottom = 190, 190 + parts.ROW_PX * len(rows)
    picture = parts.sheet(bottom + 40, title, subtitle)
    for stars, box in ((1, Rect(380, top, 830, bottom)), (2, Rect(900, top, 1330, bottom))):
        highest = max(max(c.intervals[stars][1], c.expected[stars]) for checks in rows.values() for c in checks)
        column = parts.axis(picture, box, _star_text(stars), highest)
        for row, checks in enumerate(rows.values()):
            y = top + (row + 0.5) * parts.ROW_PX
            parts.bar(
                picture, column, y, checks[0].expected[stars], palette.multiplier_colour(checks[0].star_multiplier)
            )
            for check in checks:
                parts.mark(picture, column, y, check.observed[stars] / report.samples, check.intervals[stars])
    for row, (name, checks) in enumerate(rows.items()):
        y, face = top + (row + 0.5) * parts.ROW_PX, font(17)
        drawing.write(picture, (40, y), fitted(name, face, 260), face)
        drawing.write(picture, (360, y), f"×{checks[0].star_multiplier:g}", face, palette.QUIET_TEXT, "rm")
        verdict = odds(checks[0].expected[2]) if all(check.passed for check in checks) else "FAILED"
        drawing.write(picture, (parts.WIDTH_PX - 40, y), verdict, face, anchor="rm")
    return picture


def _draw_fits(report: TallyReport, title: str, subtitle: str) -> Picture:
    top, row_px = 200, 56
    bottom = top + row_px * len(report.multipliers)
    picture, panel_px = parts.sheet(bottom + 50, title, subtitle), 1180 / len(report.observed)
    for stars, count in enumerate(report.observed):
        left = 290 + stars * panel_px
        highest = max(report.intervals[stars][1], *(fit.expected[stars] for fit in report.multipliers))
        column = parts.axis(
            picture, Rect(left, top, left + panel_px - 70, bottom), f"{_star_text(stars)}: {count:,}", highest
        )
        for row, fit in enumerate(report.multipliers):
            y = top + (row + 0.5) * row_px
            parts.bar(picture, column, y, fit.expected[stars], palette.multiplier_colour(fit.star_multiplier))
            parts.mark(picture, column, y, count / report.kills, report.intervals[stars])
    for row, fit in enumerate(report.multipliers):
        text = f"×{fit.star_multiplier:g}  {'fits' if fit.fits else 'ruled out'}"
        drawing.write(picture, (40, top + (row + 0.5) * row_px), text, font(22, bold=fit.fits))
    return picture


def draw_stars(report: StarReport | TallyReport) -> Picture:
    """Return a chart of the simulation's rolls, or of counts beside what each multiplier would give."""
    if isinstance(report, StarReport):
        return _draw_rolls(report)
    intervals = f"with exact {1 - report.level:.0%} intervals"
    if not isinstance(report, SaveStarReport):
        fitting = " or ".join(f"×{multiplier:g}" for multiplier in report.fits)
        title = f"{report.kills:,} kills fit {fitting or 'no multiplier'}"
        return _draw_fits(report, title, f"Bars: the game's formula. Dots: the tally, {intervals}.")
    verdict = "fit" if report.passed else "do NOT fit"
    title = f"{counted(report.kills, 'wild creature')} that could have stars {verdict} the predicted odds"
    subtitle = f"Bars: the odds where each spawned (×1), doubled and tripled. Dots: the save's survivors, {intervals}."
    return _draw_fits(report, title, subtitle) if report.kills else parts.sheet(160, "No star was left to chance", "")
