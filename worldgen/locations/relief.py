"""The last two tests of a point: how level the ground around it is, and how its surroundings score.

The relief takes its 20 draws whatever it comes to. So later attempts need not wait for it, and the reliefs of many
candidates are measured together. Most are too steep after three or four of their ten samples.

Source: the game's location placement, as described in SeedLab and ported in ValHelp and valheim-wiki.
"""

import math
from typing import Annotated, NamedTuple

import numpy as np

from worldgen.base.arrays import Array, Array1, Array2, record_type
from worldgen.compiled.jit import inline, routine
from worldgen.compiled.lanes import WIDTH, f32, gather, lane_numbers, load, splat, store, where, with_lane
from worldgen.locations.points import ANY_BIOME, ground_in
from worldgen.locations.records import PlacingState, TypeTask
from worldgen.rng import FULL_TURN, polar_of, unit_of
from worldgen.terrain.trigonometry import rounded_sine_and_cosine

_SAMPLES = 10
RELIEF_DRAWS = 2 * _SAMPLES
NONE_PASSES = -1
_FEWEST_SCORES = 10
_COUNT, _SUM, _HIGHEST = range(3)  # Of `Candidates.scores`.

_CANDIDATE = record_type(
    attempt=np.int64,
    drawn=np.int64,  # Where the draws of its relief begin.
    i=np.int64,  # Its zone.
    j=np.int64,
    x=np.float32,
    y=np.float32,
    z=np.float32,
    lowest_m=np.float32,  # Of its samples so far.
    highest_m=np.float32,
)


class Candidates(NamedTuple):
    """Points that have passed all other tests, in the order drawn, and room for the work on them."""

    points: Annotated[Array, _CANDIDATE]
    level: Array1[np.int64]  # The numbers of those that are not too steep so far.
    sample_draws: Array1[np.int32]  # These two describe each sample that is to be taken.
    sample_centres: Array2[np.float32]  # [x or z, sample]
    heights_m: Array1[np.float32]
    scores: Array1[np.float64]  # The number, the sum and the highest of the type's scores of surroundings.


def new_candidates(most: int) -> Candidates:
    """Return room for so many candidates."""
    samples = most * _SAMPLES + WIDTH
    return Candidates(
        points=np.zeros(most, _CANDIDATE),
        level=np.zeros(most, np.int64),
        sample_draws=np.zeros(samples, np.int32),
        sample_centres=np.zeros((2, samples), np.float32),
        heights_m=np.zeros(samples, np.float32),
        scores=np.zeros(3),
    )


@inline
def forget_scores(candidates: Candidates) -> None:
    candidates.scores[_COUNT], candidates.scores[_SUM], candidates.scores[_HIGHEST] = 0.0, 0.0, -math.inf


@inline
def _take_samples(state: PlacingState, candidates: Candidates, count: int, radius_m: float) -> None:
    """Fill `heights_m` for the first samples. The last lanes hold those of earlier calls, which are ignored."""
    for first in range(0, count, WIDTH):
        at, wanted = load(candidates.sample_draws, first), lane_numbers() < count - first
        angle, radius = polar_of(unit_of(gather(state.words, at)), unit_of(gather(state.words, at + 1)))
        sine, cosine = rounded_sine_and_cosine(angle, wanted)
        east, north = f32(cosine * radius), f32(sine * radius)
        x = f32(load(candidates.sample_centres[0], first) + f32(east * radius_m))
        z = f32(load(candidates.sample_centres[1], first) + f32(north * radius_m))
        x, z = where(wanted, x, x[0]), where(wanted, z, z[0])
        store(candidates.heights_m, first, ground_in(state, x, z, wanted, ANY_BIOME)[1])


@inline
def _sample_further(
    state: PlacingState, task: TypeTask, candidates: Candidates, level: int, done: int, more: int
) -> int:
    """Take more samples of each level candidate, and drop those that prove too steep. Return how many are left."""
    rule, count, left = task.rules[0], 0, 0
    for number in candidates.level[:level]:
        point = candidates.points[number]
        for sample in range(done, done + more):
            candidates.sample_draws[count] = point.drawn + 2 * sample
            candidates.sample_centres[0, count], candidates.sample_centres[1, count] = point.x, point.z
            count += 1
    _take_samples(state, candidates, count, np.float64(rule.outer_radius_m))
    for position in range(level):
        number = candidates.level[position]
        point = candidates.points[number]
        for height_m in candidates.heights_m[position * more : (position + 1) * more]:
            point.lowest_m, point.highest_m = min(point.lowest_m, height_m), max(point.highest_m, height_m)
        candidates.level[left] = number
        left += point.highest_m - point.lowest_m <= rule.relief_m[1]  # Further samples can only add to it.
    return left


@routine
def _stands_out(state: PlacingState, task: TypeTask, scores: Array, x: float, z: float) -> bool:
    """Score the ground mask around a point, and compare with all of this type's scores so far."""
    rule, score = task.rules[0], 0.0
    reach_m = np.float64(rule.surroundings_m)
    for ring in range(1, int(rule.rings) + 1):
        radius_m, xs, zs = f32(reach_m * ring / rule.rings), splat(x), splat(z)
        for point in range(6):
            angle = f32(f32(point / 6) * FULL_TURN)
            xs = with_lane(xs, point, f32(x + f32(f32(math.sin(angle)) * radius_m)))
            zs = with_lane(zs, point, f32(z + f32(f32(math.cos(angle)) * radius_m)))
        _, _, masks = ground_in(state, xs, zs, lane_numbers() < 6, ANY_BIOME)
        for point in range(6):
            score = f32(score + f32(masks[point] * f32((reach_m - radius_m) / (2 * reach_m))))
    scores[_COUNT] += 1
    scores[_SUM] += score
    scores[_HIGHEST] = max(scores[_HIGHEST], score)
    mean = f32(scores[_SUM] / scores[_COUNT])
    return scores[_COUNT] >= _FEWEST_SCORES and score >= f32(mean + (scores[_HIGHEST] - mean) * rule.above_average)


@routine
def first_to_pass(state: PlacingState, task: TypeTask, candidates: Candidates, count: int, together: int) -> int:
    """Return the number of the first candidate that passes, or `NONE_PASSES`. So many are sampled together."""
    rule = task.rules[0]
    for first in range(0, count, together):
        level, done = min(together, count - first), 0
        for position in range(level):
            candidates.level[position] = first + position
            point = candidates.points[first + position]
            point.lowest_m, point.highest_m = math.inf, -math.inf
        while level and done < _SAMPLES:
            more = min(max(WIDTH // level, 1 if done else 2), _SAMPLES - done)
            level, done = _sample_further(state, task, candidates, level, done, more), done + more
        for number in candidates.level[:level]:
            point = candidates.points[number]
            if point.highest_m - point.lowest_m >= rule.relief_m[0] and (
                rule.rings == 0 or _stands_out(state, task, candidates.scores, np.float64(point.x), np.float64(point.z))
            ):
                return number
    return NONE_PASSES
