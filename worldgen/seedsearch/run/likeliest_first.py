"""Taking the promising seeds first: of each block of the order, only the best few are tried.

A block's stops are at its first positions, whatever those of its seeds are. Saved searches hold such positions.
"""

import math
import time
from collections import Counter

import numpy as np

from worldgen.base.arrays import Array
from worldgen.compiled.threads import one_thread
from worldgen.seedsearch.evaluate import stages_for
from worldgen.seedsearch.order import members
from worldgen.seedsearch.partial_world.before_streams import PreStreamWorld
from worldgen.seedsearch.partial_world.likelihood import SeedLikelihood
from worldgen.seedsearch.prefilter.prefilter import prepare, screen
from worldgen.seedsearch.query.query import Query
from worldgen.seedsearch.run.tasks import BatchResult, Checkpoint

BLOCK = 2**15  # In positions, which is about 230 seeds.
# How many of a block's seeds get an outline, then rivers, and then a decision.
_OUTLINED, _WITH_RIVERS, _TRIED = 16, 6, 2


def _best_first(seeds: Array, promise: Array) -> Array:
    """Those that are ruled out are dropped, but for one, from which a search without hits learns why."""
    order = np.argsort(-promise.round(9), kind="stable")
    return seeds[order[: max(int((promise > -math.inf).sum()), 1)]]


def _screened(query: Query, seed_class: int, seeds: Array, count: int, rejected: Counter[str]) -> Array:
    """Return the first seeds that pass the screen. The others that were screened are added to `rejected`."""
    passed: list[int] = []
    for first in range(0, len(seeds), _OUTLINED):
        some = seeds[first : first + _OUTLINED]
        failed = screen(query, seed_class, some)
        rejected.update(filter(None, failed))
        passed += [seed for seed, label in zip(some.tolist(), failed, strict=True) if label is None]
        if len(passed) >= count:
            break
    return np.array(passed[:count], np.int64)


def _ranked_by_outline(query: Query, promise: SeedLikelihood, seeds: Array, *, with_rivers: bool) -> Array:
    outlines = (
        PreStreamWorld(stages_for(query, seed), with_rivers=with_rivers, with_spares=False) for seed in seeds.tolist()
    )
    return _best_first(seeds, np.array([promise.of(seeds[[k]], outline)[0] for k, outline in enumerate(outlines)]))


def rank_block(query: Query, first: int, stop: int) -> BatchResult:
    """Choose the seeds to try in the block that ends at `stop`. What lies before `first` was settled earlier."""
    needs_island = any(term.needs_island for term in query.terms())
    needs_outline = needs_island or any(term.in_outline(0.0) for term in query.terms())
    with one_thread():
        seed_class, _, seeds = members(query.start, stop - BLOCK, stop)
        promise, rejected = SeedLikelihood(query, prepare(query, seed_class), int(seeds[0])), Counter[str]()
        began = time.perf_counter()
        best = _best_first(seeds, promise.of(seeds))
        best = _screened(query, seed_class, best, _OUTLINED if needs_outline else _TRIED, rejected)
        if needs_outline:
            best = _ranked_by_outline(query, promise, best, with_rivers=False)
        if needs_island:
            best = _ranked_by_outline(query, promise, best[:_WITH_RIVERS], with_rivers=True)
    tried, position = best[:_TRIED].tolist(), stop - BLOCK + 1
    stops = [Checkpoint(position, rejected, skipped=len(seeds) - rejected.total() - len(tried))]
    stops += [Checkpoint(position + rank, Counter(), seed=seed) for rank, seed in enumerate(tried, 1)]
    return BatchResult(
        [found for found in (*stops, Checkpoint(stop, Counter())) if found.position > first],
        time.perf_counter() - began,
    )
