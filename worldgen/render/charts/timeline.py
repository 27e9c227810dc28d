"""A forecast as a timeline, with one block of rows for each day from dawn to dawn."""

import cmath
import itertools
import math
from collections.abc import Sequence

from worldgen.base.names import counted
from worldgen.game.clock import DAWN_S, DAY_S, DAYLIGHT_S, dawn_of, day_of
from worldgen.game.tables.weather import weathers
from worldgen.render import drawing, palette
from worldgen.render.charts.parts import WIDTH_PX
from worldgen.render.fonts import fitted, font
from worldgen.render.marks import Picture, Rect
from worldgen.text.forecast import place_name, sky_words, title
from worldgen.text.words import clock
from worldgen.weather.forecast import Forecast, LocalWeather, WindPeriod
from worldgen.weather.rolls import WIND_S

NARROW_PX = 660  # For a panel of the page, which shows it at half the size.
_MOST_DAYS = 21
_SKIES = {
    "clear": ("#e9d9a0", palette.BACKGROUND),
    "mist": ("#aab4c0", palette.BACKGROUND),
    "drizzle": ("#8fc3e6", palette.BACKGROUND),
    "rain": ("#3b76b8", palette.TEXT),
    "storm": ("#b3405f", palette.TEXT),
    None: ("#2c3848", palette.TEXT),
}
_HEAD_PX, _BAND_PX, _WIND_PX, _GAP_PX = 36, 34, 70, 14
_TICK_MINUTES = (5, 10, 15, 25)


class _Day:
    """Draws one day. Times beyond the day or the forecast are moved to its ends."""

    def __init__(self, picture: Picture, forecast: Forecast, day: int, left_px: int, right_px: int) -> None:
        self._picture, self._forecast, self._day, self._dawn_s = picture, forecast, day, dawn_of(day)
        self._left_px, self._right_px = left_px, right_px

    def _column(self, time_s: float) -> float:
        return self._left_px + (self._right_px - self._left_px) * min(max((time_s - self._dawn_s) / DAY_S, 0), 1)

    def _span(self, start_s: float, end_s: float) -> tuple[float, float]:
        return self._column(max(start_s, self._forecast.time_s)), self._column(min(end_s, self._forecast.end_s))

    def scale(self, top: int, bottom: int) -> None:
        picture, y, dusk = self._picture, top + _HEAD_PX / 2, self._column(self._dawn_s + DAYLIGHT_S)
        drawing.fill(picture, (self._left_px, top, round(dusk), bottom), palette.FOG)
        drawing.fill(picture, (round(dusk), top, self._right_px, bottom), palette.BACKGROUND)
        drawing.write(picture, (self._left_px + 6, y), f"Day {self._day}", font(21, bold=True), palette.STAR)
        drawing.write(picture, (dusk + 6, y), "night", font(20), palette.QUIET_TEXT)
        for minute in _TICK_MINUTES:
            x = round(self._column(self._dawn_s + 60 * minute))
            if x - self._left_px > font(21, bold=True).width_px(f"Day {self._day}") + 20:
                drawing.write(picture, (x, y - 2), str(minute), font(20), palette.QUIET_TEXT, "mm")
            drawing.fill(picture, (x, top + _HEAD_PX - 8, x + 2, top + _HEAD_PX), palette.FAINT_TEXT)

    def weather(self, place: LocalWeather, top: int) -> None:
        for name, grouped in itertools.groupby(place.periods, lambda period: period.weather):
            run = list(grouped)
            left, right = self._span(run[0].start_s, run[-1].end_s)
            if right - left >= 2:
                fill, ink = _SKIES[weathers()[name].sky if name else None]
                box, face = Rect(left, top + 1, right - 1, top + _BAND_PX - 1), font(20)
                drawing.plate(self._picture, box, min(4, (right - left) / 4), palette.rgb(fill))
                label = sky_words(name).replace(f"{place.biome} ", "")
                if right - left > 60:
                    drawing.write(self._picture, box.middle, fitted(label, face, right - left - 10), face, ink, "mm")

    def wind(self, winds: Sequence[WindPeriod], top: int) -> None:
        """Draw an arrow for each wind, with its strength below it. One that dawn cuts goes where most of it lies."""
        for wind in winds:
            left, right = self._span(wind.start_s, wind.start_s + WIND_S)
            if right - left < (self._right_px - self._left_px) * WIND_S / DAY_S / 2:
                continue
            strength, middle = wind.strength or 0, complex((left + right) / 2, top + 24)
            along = cmath.rect(11 + 9 * strength, math.radians(wind.towards_deg - 90))
            head, colour = 12 * along / abs(along), palette.STAR if strength >= 0.7 else palette.TEXT
            tip, neck, tail = middle + along, middle + along - head, middle - along
            drawing.line(
                self._picture, [(it.real, it.imag) for it in (tail, neck + head / 4)], 2 + 3 * strength, colour
            )
            corners = tip, neck + 0.6j * head, neck - 0.6j * head
            drawing.polygon(self._picture, [(it.real, it.imag) for it in corners], colour)
            figure = "?" if wind.strength is None else f"{100 * strength:.0f}"
            drawing.write(self._picture, (middle.real, top + 56), figure, font(18), palette.QUIET_TEXT, "mm")


def timeline(forecast: Forecast, *, is_narrow: bool = False) -> Picture:
    """Draw a forecast. The narrow form has one place, and neither a title nor notes."""
    places = [forecast] if is_narrow else [forecast, *forecast.elsewhere[:20]]
    all_days = range(day_of(forecast.time_s - DAWN_S), math.ceil((forecast.end_s - DAWN_S) / DAY_S))
    if len(all_days) > 1 and dawn_of(all_days[1]) - forecast.time_s < 60:  # Too little of it is left to draw.
        all_days = all_days[1:]
    days, day_px = all_days[: _MOST_DAYS // min(len(places), 3)], _HEAD_PX + _BAND_PX * len(places) + _WIND_PX + _GAP_PX
    left_px, right_px, top = (0, NARROW_PX, 0) if is_narrow else (240, WIDTH_PX - 40, 124)
    height_px = top + day_px * len(days) + (0 if is_narrow else 76)
    picture = Picture(NARROW_PX if is_narrow else WIDTH_PX, height_px, palette.PANEL)
    for number in days:
        day, wind_top = _Day(picture, forecast, number, left_px, right_px), top + _HEAD_PX + _BAND_PX * len(places)
        day.scale(top, wind_top + _WIND_PX)
        day.wind(forecast.wind[: (len(days) + 2) * DAY_S // WIND_S], wind_top)
        for row, place in enumerate(places):
            day.weather(place, top + _HEAD_PX + row * _BAND_PX)
        for row, label in enumerate([] if is_narrow else [*map(place_name, places), "Wind"]):
            drawing.write(
                picture, (40, top + _HEAD_PX + (row + 0.55) * _BAND_PX), fitted(label, font(20), 190), font(20)
            )
        top += day_px
    if not is_narrow:
        _explain(picture, forecast, len(all_days) - len(days))
    return picture


def _explain(picture: Picture, forecast: Forecast, days_left_out: int) -> None:
    heading = f"The weather from {clock(forecast.time_s)}" if forecast.elsewhere else title(forecast)
    drawing.write(picture, (40, 48), fitted(heading, font(32, bold=True), WIDTH_PX - 80), font(32, bold=True))
    where = f" in the {forecast.biome}" * bool(forecast.elsewhere)
    lines = {
        90: "Minutes after dawn run from left to right. An arrow shows where the wind blows to, with north up, "
        f"and its strength{where} in per cent.",
        picture.height - 58: "Exact, from the game's clock. Only rain in the Meadows is checked against the game; the "
        "rest is checked against other programs.",
        picture.height - 30: f"{counted(days_left_out, 'later day')} left out. " * bool(days_left_out)
        + "Drawn by worldgen, an unofficial tool.",
    }
    for y, line in lines.items():
        drawing.write(picture, (40, y), line, font(18), palette.QUIET_TEXT)
