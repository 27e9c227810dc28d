"""The game's rolls for weather and wind. Each seeds a generator of its own with the number of a period.

Source: the game's `EnvMan`, as repeated by jumpingmushroom/Farsight and JereKuusela/valheim-weather.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from worldgen.base.arrays import Array, Array1, Array2
from worldgen.compiled.jit import kernel
from worldgen.game.tables.weather import WEATHER_S, WeatherRows, weathers
from worldgen.rng import FULL_TURN, draw_real, draw_unit, new_generator, restart

WIND_S = 125  # How long a wind holds.
_SLOWEST_WIND_S = 1000  # The period of the first of the wind's four rolls. Each later one has half.
_WEAKEST = 0.05
_EDGE_FROM_M, _EDGE_WIDTH_M = 10_000, 500


class Wind(NamedTuple):
    towards_deg: Array  # Clockwise from north.
    strength: Array


@kernel
def _roll_rows(
    periods: Array1[np.int64], sums: Array1[np.float32], rng: Array1[np.int64], out: Array1[np.int64]
) -> None:
    for index, period in enumerate(periods):
        restart(rng, period)
        drawn, row = draw_real(rng, 0.0, float(sums[-1])), 0
        while row < len(sums) - 1 and sums[row] < drawn:
            row += 1
        out[index] = row


@kernel
def _draw_pairs(periods: Array1[np.int64], rng: Array1[np.int64], out: Array2[np.float32]) -> None:
    for index, period in enumerate(periods):
        restart(rng, period)
        out[0, index] = draw_unit(rng)
        out[1, index] = draw_unit(rng)


def _periods(times_s: ArrayLike, length_s: int) -> Array:
    return np.floor(times_s).astype(np.int64) // length_s


def period_starts(start_s: float, end_s: float, length_s: int) -> Array:
    """Return when each period of a length begins, from the one that holds `start_s` to the last before `end_s`."""
    return np.arange(start_s // length_s * length_s, end_s, length_s, dtype=np.float64)


def weather_at(rows: WeatherRows, times_s: Array) -> list[str | None]:
    """Return the weather at some times. Where a variant blocks every row, what the game does is unknown."""
    if not rows:
        return [None] * len(times_s)
    sums, chosen = np.cumsum([weight for _, weight in rows], dtype=np.float32), np.empty(len(times_s), np.int64)
    _roll_rows(_periods(times_s, WEATHER_S), sums, new_generator(), chosen)
    return [rows[row][0] for row in chosen.tolist()]


def raw_wind(times_s: Array) -> Wind:
    """Return the wind of the whole world, with a strength from 0 to 1 that the local weather has yet to scale."""
    angle, strength = np.zeros(len(times_s), np.float32), np.full(len(times_s), 0.5, np.float32)
    units = np.empty((2, len(times_s)), np.float32)
    for divisor in (1, 2, 4, 8):
        _draw_pairs(_periods(times_s, _SLOWEST_WIND_S // divisor), new_generator(), units)
        angle += units[0] * np.float32(FULL_TURN) / divisor
        strength += (units[1] - np.float32(0.5)) / divisor
    return Wind(np.degrees(angle.astype(np.float64)) % 360, strength.clip(0, 1).astype(np.float64))


def local_wind(rows: WeatherRows, times_s: Array, points: Array | complex = 0j) -> Wind:
    """Return the wind at some times, under a weather's rows. Its strength is NaN where the weather is unknown.

    The points, as x + z i, are broadcast against the times. They matter at the edge, where the wind blows outwards.
    """
    towards_deg, raw = raw_wind(times_s)
    low, high = np.reshape([weathers()[it].wind if it else [np.nan] * 2 for it in weather_at(rows, times_s)], (-1, 2)).T
    strength, edge = low + (high - low) * raw, np.clip((np.abs(points) - _EDGE_FROM_M) / _EDGE_WIDTH_M, 0, 1)
    strength = strength + (1 - strength) * (1 - (1 - edge) ** 2)
    outwards_deg = np.degrees(np.arctan2(points.real, points.imag)) % 360
    return Wind(np.where(edge > 0, outwards_deg, towards_deg), strength.clip(_WEAKEST, 1))
