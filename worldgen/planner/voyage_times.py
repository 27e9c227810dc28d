"""How long a trip takes in the wind that will blow, for each time of leaving within a game day."""

import bisect
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from worldgen.base.arrays import Array
from worldgen.game.clock import DAY_S
from worldgen.game.sailing import MEAN_STRENGTH, PADDLING, TACKING, speeds_m_s
from worldgen.game.tables.weather import WEATHER_S, weather_rows, weathers
from worldgen.game.travel import SHIPS, Ship
from worldgen.planner.legs import Leg, corners_of
from worldgen.planner.risks import TACKING_ROOM, room_of
from worldgen.planner.segment_checks import nearest_cell, samples
from worldgen.planner.travel_grid import TravelGrid
from worldgen.stages import Stages
from worldgen.weather.rolls import WIND_S, local_wind, period_starts, weather_at

WAITS_S = range(0, DAY_S + 1, 60)
_PIECE_M = 48  # A voyage is cut into pieces that have one heading and one weather.
_LEAST_GAIN_S, _AS_GOOD_S = 60, 20


@dataclass(frozen=True)
class Departure:
    """A trip that begins after a wait."""

    wait_s: float
    time_s: float  # Under way, without the wait.
    storm_s: float  # The part of `time_s` that is sailed in a storm.


class _Passage(NamedTuple):
    time_s: float
    storm_s: float
    lengths_m: list[float]  # By sailing, paddling and tacking.


class _Voyage:
    """The speed on each piece of a leg between each change of wind or weather and the next."""

    def __init__(self, stages: Stages, grid: TravelGrid, leg: Leg, ship: Ship, starts_s: Sequence[float]) -> None:
        corners = corners_of(leg)
        points = samples(corners[:-1], corners[1:], _PIECE_M)[0]
        moves = np.diff(points)
        middles, moves = (points[:-1] + moves / 2)[moves != 0], moves[moves != 0]
        span_s = min(starts_s), max(starts_s) + leg.length_m / ship.paddle_m_s + 1
        times_s = np.union1d(period_starts(*span_s, WIND_S), period_starts(*span_s, WEATHER_S))
        speeds, self._storms = np.empty((3, len(moves), len(times_s))), np.empty((len(moves), len(times_s)), np.bool_)
        sectors = stages.sectors_at(middles.real, middles.imag)
        can_tack = room_of(grid.kinds[nearest_cell(middles)]) >= TACKING_ROOM
        for sector in np.unique(sectors).tolist():
            rows, here = weather_rows(stages.sectors[sector].biome, stages.variants_of(sector)), sectors == sector
            towards_deg, strength = local_wind(rows, times_s, middles[here, None])
            upwind = -np.cos(np.radians(towards_deg) - np.arctan2(moves.real, moves.imag)[here, None])
            speeds[:, here] = speeds_m_s(ship, upwind, np.nan_to_num(strength, nan=MEAN_STRENGTH), can_tack[here, None])
            self._storms[here] = [bool(it and weathers()[it].sky == "storm") for it in weather_at(rows, times_s)]
        self._changes_s: list[float] = [*times_s[1:].tolist(), math.inf]
        self._lengths_m: Array = abs(moves)
        self._speeds_m_s, self._manners = speeds.max(axis=0), speeds.argmax(axis=0)

    def sailed_from(self, start_s: float) -> _Passage:
        now_s, storm_s, lengths_m, period = start_s, 0.0, [0.0] * 3, bisect.bisect_right(self._changes_s, start_s)
        for piece, left_m in enumerate(self._lengths_m.tolist()):
            while left_m:
                speed_m_s = self._speeds_m_s.item(piece, period)
                done_m = min(left_m, max(self._changes_s[period] - now_s, 0) * speed_m_s)
                lengths_m[self._manners.item(piece, period)] += done_m
                storm_s += done_m / speed_m_s * self._storms.item(piece, period)
                now_s, left_m = now_s + done_m / speed_m_s, left_m - done_m
                period += left_m > 0
        return _Passage(now_s - start_s, storm_s, lengths_m)


def in_the_wind(
    stages: Stages,
    grid_of: Callable[[Ship], TravelGrid],
    legs: Sequence[Leg],
    start_s: float,
    waits_s: Sequence[int] = WAITS_S,
) -> tuple[list[Leg], list[Departure]]:
    """Return some legs as timed when they begin at once, and each departure. Without a voyage, waiting is no choice.

    After a leg through fog the time is unknown. Then later voyages keep the mean wind, and there are no departures.
    """
    waits_s = waits_s if any(leg.ship for leg in legs) else [0]
    timed, times_s, storms_s = list(legs), np.zeros(len(waits_s)), np.zeros(len(waits_s))
    for index, leg in enumerate(legs):
        if leg.time_s is None:
            return timed, []
        if leg.ship is None:
            times_s += leg.time_s
            continue
        starts_s, ship = (start_s + times_s + waits_s).tolist(), SHIPS[leg.ship]
        passages = list(map(_Voyage(stages, grid_of(ship), leg, ship, starts_s).sailed_from, starts_s))
        times_s += [round(passage.time_s, 3) for passage in passages]
        storms_s += [passage.storm_s for passage in passages]
        paddled_m, tacked_m = (float(round(passages[0].lengths_m[manner])) for manner in (PADDLING, TACKING))
        timed[index] = replace(leg, time_s=round(passages[0].time_s, 3), paddled_m=paddled_m, tacked_m=tacked_m)
    return timed, list(map(Departure, map(float, waits_s), times_s.tolist(), storms_s.round().tolist()))


def best_departure(departures: Sequence[Departure]) -> Departure:
    """Return the first that is about the quickest, if it is worth a wait. Time in a storm counts double."""
    costs_s = [departure.time_s + departure.storm_s for departure in departures]
    if costs_s[0] - min(costs_s) < _LEAST_GAIN_S:
        return departures[0]
    return next(it for it, cost_s in zip(departures, costs_s, strict=True) if cost_s <= min(costs_s) + _AS_GOOD_S)
