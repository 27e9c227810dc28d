"""A route for players without mods: straight stretches, each with its end as seen from something on their own map."""

import itertools
import math
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from worldgen.base.arrays import Array
from worldgen.context.known_world import KnownWorld
from worldgen.game.catalogue import resolve_types
from worldgen.game.positions import Position
from worldgen.planner.legs import SAIL, SWIM, WALK, Leg, corners_of
from worldgen.saves.player_objects import beds_of

TEMPLE, BED = "the start temple", "your bed"
_BEDS_APART_M = 60  # A player's map shows their own bed alone, so all must lie together.
_STRAY_M = {SAIL: 40.0}  # How far the way may stray from a stretch.
_STRAY_ON_FOOT_M = 80.0


@dataclass(frozen=True)
class Direction:
    """A straight stretch. Bearings are clockwise from north."""

    leg: int  # The last leg of its part of the route. A part is a voyage, a portal, or walks and swims up to a stop.
    mode: str
    bearing_deg: int
    distance_m: float
    x: float  # Of its end.
    z: float  # Of its end.
    landmark: str  # The nearest thing that the game's map shows.
    landmark_bearing_deg: int  # From the landmark to the end.
    landmark_distance_m: float  # From the landmark to the end.


def parts_of(legs: Sequence[Leg], stop_legs: Collection[int]) -> Iterator[range]:
    """Yield the legs of each of the few parts that a player thinks in. `stop_legs` has how many precede each stop."""
    on_foot = [leg.mode in (WALK, SWIM) for leg in legs]
    breaks = [n for n in range(1, len(legs)) if n in stop_legs or not (on_foot[n - 1] and on_foot[n])]
    return itertools.starmap(range, itertools.pairwise([0, *breaks, len(legs)] if legs else []))


def _landmarks(known: KnownWorld) -> list[tuple[str, Position]]:
    landmarks = [(TEMPLE, known.stages.start)]
    if known.save and known.stages.saved:  # The game marks a trader on every player's map once the camp is built.
        landmarks += [(it.name, (it.x, it.z)) for it in known.locations(resolve_types("traders")) if it.built]
    if known.save and known.save.complete:
        beds = [(bed.x, bed.z) for bed in beds_of(known.save.data.objects) if bed.owner_name]
        landmarks += [(BED, beds[0])] if beds and all(math.dist(beds[0], bed) <= _BEDS_APART_M for bed in beds) else []
    return landmarks


def _turns(points: Array, stray_m: float) -> list[complex]:
    """Return the points after the first that keep a line within a distance of them all. Douglas and Peucker's way."""
    chord, offsets = points[-1] - points[0], points - points[0]
    shares = (offsets / chord).real.clip(0, 1) if chord else 0
    away_m = abs(offsets - shares * chord).round(3)
    if away_m[farthest := int(away_m.argmax())] <= stray_m:
        return [complex(points[-1])]
    return _turns(points[: farthest + 1], stray_m) + _turns(points[farthest:], stray_m)


def _bearing_and_distance(offset: complex) -> tuple[int, float]:
    return round(math.degrees(math.atan2(offset.real, offset.imag))) % 360, round(abs(offset), 1)


def directions(known: KnownWorld, legs: Sequence[Leg], stop_legs: Collection[int]) -> Iterator[Direction]:
    landmarks = _landmarks(known)
    for part in parts_of(legs, stop_legs):
        points, mode = np.concatenate([corners_of(legs[n]) for n in part]), legs[part[0]].mode
        for start, end in itertools.pairwise(
            [complex(points[0]), *_turns(points, _STRAY_M.get(mode, _STRAY_ON_FOOT_M))]
        ):
            name, position = min(landmarks, key=lambda landmark: abs(complex(*landmark[1]) - end))
            stretch, from_landmark = _bearing_and_distance(end - start), _bearing_and_distance(end - complex(*position))
            yield Direction(
                part[-1], WALK if mode == SWIM else mode, *stretch, end.real, end.imag, name, *from_landmark
            )
