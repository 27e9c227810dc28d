"""The weather and the wind to come at a place, and when the next storm, clear spell and fair wind begin."""

import itertools
import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from worldgen.game.biomes import Biome
from worldgen.game.clock import DAY_S
from worldgen.game.positions import Position, direction_name
from worldgen.game.tables.variants import Variant
from worldgen.game.tables.weather import WEATHER_S, WeatherRows, weather_rows, weathers
from worldgen.weather.rolls import WIND_S, local_wind, period_starts, raw_wind, weather_at

LOOK_AHEAD_DAYS = 100  # For the next storm and its kin, however short the forecast is.
FAIR_FOR_S = 4 * WIND_S  # A shorter fair wind carries no voyage.
_FAIR_WITHIN_DEG = 90  # From abeam to astern, a ship is about equally fast.

TimeSource = Literal["given", "save", "new_world"]


@dataclass(frozen=True)
class WeatherPeriod:
    """One roll of the weather."""

    start_s: float
    end_s: float
    weather: str | None  # The game's name. None if a variant blocks every weather.


@dataclass(frozen=True)
class Spell:
    """Periods in a row that have one weather. A spell that has already begun starts at the forecast's time."""

    weather: str
    start_s: float
    end_s: float | None  # None if it lasts beyond `LOOK_AHEAD_DAYS` days.


@dataclass(frozen=True)
class WindPeriod:
    """The wind for 125 s."""

    start_s: float
    towards_deg: float  # Clockwise from north.
    strength: float | None  # From 0.05 to 1, in the weather at `start_s`.
    raw_strength: float  # Before the weather scales it. It is the same everywhere.


@dataclass(frozen=True)
class FairWind:
    """When the wind next blows from abeam or astern for a ship that heads in a direction."""

    direction: str
    heading_deg: int
    start_s: float
    end_s: float | None


@dataclass(frozen=True)
class LocalWeather:
    """The weather of a biome, or of a sector of it."""

    biome: str
    variants: tuple[str, ...]  # The variants that change the weather.
    periods: tuple[WeatherPeriod, ...]  # One for each 666 s, from the one that holds the start of the forecast.
    now: Spell | None  # The present weather.
    spells: tuple[Spell, ...]  # The next spell of each weather within `LOOK_AHEAD_DAYS` days, the soonest first.
    next_storm: Spell | None
    next_clear: Spell | None


@dataclass(frozen=True)
class Forecast(LocalWeather):
    """The weather and the wind. Times are seconds on the world's clock. Without a place, the biome is the Meadows."""

    time_s: float  # The start of the forecast.
    end_s: float
    time_source: TimeSource
    position: Position | None
    wind: tuple[WindPeriod, ...]  # One for each 125 s, from the one that holds `time_s`.
    fair_winds: tuple[FairWind, ...]
    elsewhere: tuple[LocalWeather, ...]  # The other biomes and variants, if no place was named.
    certainty: str = "exact"


def _runs(values: Iterable[object], starts_s: Sequence[float]) -> Iterator[tuple[int, float, float | None]]:
    """Yield the index of the first value, the start and the end of each run of equal values."""
    first = 0
    for _, run in itertools.groupby(values):
        after = first + len(list(run))
        yield first, starts_s[first], starts_s[after] if after < len(starts_s) else None
        first = after


def _times_ahead(time_s: float, length_s: int) -> list[float]:
    return period_starts(time_s, time_s + LOOK_AHEAD_DAYS * DAY_S, length_s).clip(time_s).tolist()


def _spells(rows: WeatherRows, time_s: float) -> Iterator[Spell]:
    starts_s = _times_ahead(time_s, WEATHER_S)
    names = weather_at(rows, np.array(starts_s))
    return (Spell(name, start_s, end_s) for first, start_s, end_s in _runs(names, starts_s) if (name := names[first]))


def changes_weather(variant: Variant, biome: Biome) -> bool:
    return weather_rows(biome, [variant]) != weather_rows(biome, [])


def local_weather(biome: Biome, variants: Sequence[Variant], time_s: float, end_s: float) -> LocalWeather:
    rows, starts_s = weather_rows(biome, variants), period_starts(time_s, end_s, WEATHER_S)
    coming = list(_spells(rows, time_s))
    firsts = {spell.weather: spell for spell in reversed(coming[1:])}
    spells = tuple(sorted(firsts.values(), key=lambda spell: spell.start_s))
    return LocalWeather(
        biome=biome.display_name,
        variants=tuple(variant.name for variant in variants if changes_weather(variant, biome)),
        periods=tuple(
            map(WeatherPeriod, starts_s.tolist(), (starts_s + WEATHER_S).tolist(), weather_at(rows, starts_s))
        ),
        now=coming[0] if coming else None,
        spells=spells,
        next_storm=next((spell for spell in spells if weathers()[spell.weather].sky == "storm"), None),
        next_clear=next((spell for spell in spells if weathers()[spell.weather].sky == "clear"), None),
    )


def wind_periods(rows: WeatherRows, point: complex, time_s: float, end_s: float) -> tuple[WindPeriod, ...]:
    starts_s = period_starts(time_s, end_s, WIND_S)
    columns = starts_s, *local_wind(rows, starts_s.clip(time_s), point), raw_wind(starts_s).strength
    return tuple(
        WindPeriod(start_s, round(towards_deg, 4), None if math.isnan(strength) else round(strength, 6), round(raw, 6))
        for start_s, towards_deg, strength, raw in zip(*(column.tolist() for column in columns), strict=True)
    )


def fair_winds(point: complex, time_s: float) -> Iterator[FairWind]:
    """Yield the next fair wind for each of the eight directions that gets one."""
    starts_s = _times_ahead(time_s, WIND_S)
    towards_deg = local_wind((), np.array(starts_s), point).towards_deg
    for heading_deg in range(0, 360, 45):
        is_fair = (abs((towards_deg - heading_deg + 180) % 360 - 180) <= _FAIR_WITHIN_DEG).tolist()
        for first, start_s, end_s in _runs(is_fair, starts_s):
            if is_fair[first] and (end_s is None or end_s - start_s >= FAIR_FOR_S):
                yield FairWind(direction_name(heading_deg), heading_deg, start_s, end_s)
                break
