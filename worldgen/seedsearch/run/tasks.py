"""The units of work, which threads and Dask workers run alike. Each keeps to one core."""

import time
from collections import Counter
from typing import NamedTuple

import numpy as np

from worldgen.base.arrays import Array
from worldgen.compiled.threads import one_thread
from worldgen.seedsearch.evaluate import Verdict, decide, judge, rejection_in_outline, route_for, stages_for
from worldgen.seedsearch.order import SWEEP, class_at, members
from worldgen.seedsearch.prefilter.prefilter import prepare, screen
from worldgen.seedsearch.query.preferences import parts_of
from worldgen.seedsearch.query.query import Query


class Checkpoint(NamedTuple):
    """A point of the order, and what was settled since the one before. It is reached once its seed is decided."""

    position: int
    rejected: Counter[str]  # By the label of the condition.
    skipped: int = 0
    seed: int | str | None = None


class BatchResult(NamedTuple):
    stops: list[Checkpoint]
    seconds: float


def build_atlas(query: Query, position: int) -> None:
    """Build the atlas that a search needs first. Unlike the units, this uses all threads."""
    prepare(query, class_at(query.start, position))


def warm_up(query: Query, position: int) -> None:
    """Load or compile what a query uses, by taking one seed through all of it."""
    seed_class, _, seeds = members(query.start, position // SWEEP * SWEEP, position // SWEEP * SWEEP + 4096)
    with one_thread():
        stages = stages_for(query, int(seeds[0]))
        failures(query, seed_class, seeds[:1])
        for world in (route_for(query, stages), stages):
            parts_of(query.prefer, world)
            for _, condition in query.checks:
                condition.is_met(world)


def failures(query: Query, seed_class: int, seeds: Array) -> list[str | None]:
    """Return for each seed a condition that it is seen to fail without any of its water, or None."""
    failed = screen(query, seed_class, seeds)
    if query.takes_shortcuts and any(condition.shows_in_outline for _, condition in query.checks):
        for index in np.flatnonzero([label is None for label in failed]):
            if rejection := rejection_in_outline(query, stages_for(query, int(seeds[index])), with_rivers=False):
                failed[index] = rejection.failed
    return failed


def screen_stretch(query: Query, first: int, stop: int) -> BatchResult:
    """Screen the seeds at some positions of one sweep."""
    with one_thread():
        seed_class, positions, seeds = members(query.start, first, stop, query.like)
        prepare(query, seed_class)
        began = time.perf_counter()
        failed = failures(query, seed_class, seeds)
    stops, rejected = [], Counter[str]()
    for index, label in enumerate(failed):
        if label is None:
            stops.append(Checkpoint(int(positions[index]) + 1, rejected, seed=int(seeds[index])))
            rejected = Counter()
        else:
            rejected[label] += 1
    return BatchResult([*stops, Checkpoint(stop, rejected)], time.perf_counter() - began)


def decide_candidate(query: Query, seed: int, least_score: float, measuring: bool) -> Verdict:
    """Decide a seed that has passed the screen."""
    with one_thread():
        return decide(query, stages_for(query, seed), least_score=least_score, measuring=measuring)


def decide_listed(query: Query, seed: int | str, _least_score: float, measuring: bool) -> Verdict:
    """Decide a seed of a list. Those are of any class, and an atlas for each would cost more than its world."""
    with one_thread():
        return judge(query, stages_for(query, seed), measuring=measuring)
