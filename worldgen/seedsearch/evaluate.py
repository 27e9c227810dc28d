"""Deciding one seed: first on its partial worlds, and then on its whole world, which is what the conditions mean.

Each step is taken only if the query needs it. Unless the search is exhaustive, the steps assume the following, and so
can miss a hit. `benchmarks/recall.py` measures how often.

1. The screen has no water. Rivers sink no sector, or in Swamp at most three in a row. The start temple is within 600 m
   of the centre, less the way from a variant's centre to its point.
2. `PreStreamWorld` has no water, and then only rivers. Streams raise no river's bed by more than 0.5 m. Water moves a
   variant's point by at most 100 m. Rivers sink at most one of a variant's sectors: in Mountain none, and in Swamp
   three more than the variant can have. The allowance for Swamp was tuned on the benchmark's own worlds.
3. `LandmarksOnlyWorld` places one biome's locations. No stream of the Deep North and no location of another biome is
   in their way.
4. The whole world confirms the hit, and assumes nothing.
"""

import functools
import math
from collections.abc import Callable
from typing import NamedTuple

from worldgen.compiled.threads import thread_seconds
from worldgen.game.seeds import Seed
from worldgen.seedsearch.partial_world.before_streams import PreStreamWorld
from worldgen.seedsearch.partial_world.landmarks_only import ExactPartialWorld, LandmarksOnlyWorld
from worldgen.seedsearch.prefilter.timings import PrefilterTimings
from worldgen.seedsearch.query.conditions import Condition
from worldgen.seedsearch.query.preferences import parts_of, score_of
from worldgen.seedsearch.query.query import Query
from worldgen.seedsearch.query.world_protocol import WorldLike
from worldgen.seedsearch.results import Hit
from worldgen.stages.stages import Stages


class Verdict(NamedTuple):
    """What became of a seed. With neither a hit nor a failed condition, it scored too low to be kept."""

    hit: Hit | None = None
    failed: str | None = None  # The condition's label.
    distance: float = math.inf  # Its `distance_of`, if that was asked for. Untried conditions count as unmet.


def stages_for(query: Query, seed: int | str) -> Stages:
    """Return the world that a query means by a seed, with nothing computed yet."""
    return Stages(Seed.of(seed, query.worldgen_version), query.table)


@functools.lru_cache(maxsize=512)
def _timings(query: Query, _level: str) -> PrefilterTimings:
    return PrefilterTimings(len(query.checks))


def _first_to_fail(query: Query, level: str, passes: Callable[[Condition], bool]) -> tuple[int, int] | None:
    """Return the position in `query.checks` of one that fails, and how many are untried."""
    timings = _timings(query, level)
    order = timings.order()
    for tried, position in enumerate(order, 1):
        began = thread_seconds()
        passed = passes(query.checks[position][1])
        timings.note(position, thread_seconds() - began, not passed)
        if not passed:
            return position, len(order) - tried
    return None


def _below_one(ratio: float) -> float:
    return ratio / (1 + ratio)


def _rejection(query: Query, level: str, world: WorldLike, measuring: bool) -> Verdict | None:
    if not (failure := _first_to_fail(query, level, lambda condition: condition.is_met(world))):
        return None
    (label, condition), untried = query.checks[failure[0]], failure[1]
    return Verdict(
        failed=label, distance=untried + _below_one(condition.shortfall(world).ratio) if measuring else math.inf
    )


def rejection_in_outline(query: Query, stages: Stages, *, with_rivers: bool, measuring: bool = False) -> Verdict | None:
    """Return the verdict on a seed whose outline rules a condition out."""

    def is_asked(condition: Condition) -> bool:
        return condition.shows_in_outline and (condition.needs_island or not with_rivers)

    if not (query.takes_shortcuts and any(is_asked(condition) for _, condition in query.checks)):
        return None
    outline = PreStreamWorld(stages, with_rivers=with_rivers)
    level = "rivers" if with_rivers else "outline"
    failure = _first_to_fail(query, level, lambda condition: not is_asked(condition) or condition.may_be_met(outline))
    if not failure:
        return None
    label, condition = query.checks[failure[0]]
    if not (measuring and all(term.in_outline(0.0) == term for term in condition.terms)):
        return Verdict(failed=label)
    return Verdict(failed=label, distance=len(query.checks) - 1 + _below_one(condition.shortfall(outline).ratio))


def route_for(query: Query, stages: Stages) -> WorldLike:
    """Return a seed's last partial world. Without locations, most seeds that get here are hits and need all water."""
    if query.takes_shortcuts and any(term.needs_start for term in query.terms()):
        return LandmarksOnlyWorld(stages)
    return ExactPartialWorld(stages)


def distance_of(query: Query, world: WorldLike) -> float:
    """Return how far a seed is from being a hit: below 1 with one condition unmet, below 2 with two, and so on."""
    want, avoid, _ = query.criteria_in(world)
    ratios = [part.shortfall(world).ratio for whole in want + avoid for part in whole.split() if not part.is_met(world)]
    return max(len(ratios) - 1, 0) + _below_one(sum(ratios))


def _rejection_with_candidates(
    query: Query, want: tuple[Condition, ...], world: WorldLike, measuring: bool
) -> Verdict | None:
    """A world that meets each condition can still fail once a single candidate of each trader is chosen."""
    for condition in want if want != query.want else ():
        if not condition.is_met(world):
            return Verdict(failed=condition.label, distance=distance_of(query, world) if measuring else math.inf)
    return None


def judge(query: Query, stages: Stages, *, measuring: bool = False) -> Verdict:
    """Decide a seed on its world alone."""
    if rejection := _rejection(query, "world", stages, False):
        return rejection._replace(distance=distance_of(query, stages)) if measuring else rejection
    want, _, prefer = query.criteria_in(stages)
    if rejection := _rejection_with_candidates(query, want, stages, measuring):
        return rejection
    parts = parts_of(prefer, stages)
    hit = Hit(
        text=stages.seed.text,
        int=stages.seed.value,
        matches=tuple(match for condition in want for match in condition.matches(stages)),
        score=math.fsum(part.points for part in parts) if parts else None,
        parts=parts,
    )
    return Verdict(hit)


def decide(query: Query, stages: Stages, *, least_score: float = 0.0, measuring: bool = False) -> Verdict:
    """Decide a seed that has passed the screen. Its whole world is made only if its partial worlds would keep it."""
    if rejection := rejection_in_outline(query, stages, with_rivers=True, measuring=measuring):
        return rejection
    route = route_for(query, stages)
    if rejection := _rejection(query, "route", route, measuring):
        return rejection
    if least_score > 0 and score_of(query.prefer, route) < least_score:
        return Verdict()
    if rejection := _rejection_with_candidates(query, query.criteria_in(route).want, route, measuring):
        return rejection
    return judge(query, stages, measuring=measuring)
