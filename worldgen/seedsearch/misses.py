"""The nearest miss of a search without hits."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from worldgen.seedsearch.judge import route_for, stages_for
from worldgen.seedsearch.order import members
from worldgen.seedsearch.query.facts import Facts
from worldgen.seedsearch.query.query import Query
from worldgen.seedsearch.query.terms import Term
from worldgen.seedsearch.results import NearestMiss
from worldgen.seedsearch.run.tally import Tally
from worldgen.seedsearch.run.units import failures

_EASINGS = (2.0, 1.5, 1.2, 1.1, 1.05, 1.02, 1.01)
_SEEDS_SCREENED_AGAIN = 200
_POSITIONS_PER_SEED = 200  # More than enough: one in 144 holds a seed of the class.
_MOST_EASED_MISSES = 2


def _eased(query: Query, factor: float) -> Query:
    def eased(term: Term) -> Term:
        limits_m = {"within_m": term.within_m * factor, "together_m": term.together_m * factor}
        return replace(term, **limits_m, area_ha=term.area_ha / factor, size_ha=term.size_ha / factor)  # type: ignore[arg-type]

    return replace(query, want=tuple(replace(wanted, terms=tuple(map(eased, wanted.terms))) for wanted in query.want))


def _nearly_passing(query: Query, tally: Tally) -> list[int]:
    """The screen does not measure by how much it rejects. So screen the first seeds again, against eased conditions."""
    count = min(tally.scanned, _SEEDS_SCREENED_AGAIN)
    seed_class, _, seeds = members(query.start, 0, (count + 20) * _POSITIONS_PER_SEED)
    seeds = seeds[:count]
    for factor in _EASINGS:
        passed = np.array([label is None for label in failures(_eased(query, factor), seed_class, seeds)], np.bool_)
        if not passed.any():
            break
        seeds = seeds[passed]
    return seeds[:_MOST_EASED_MISSES].tolist()


def _distance(query: Query, facts: Facts) -> tuple[int, float]:
    unmet = [condition for condition in query.want + query.avoid if not condition.is_met(facts)]
    return len(unmet), sum(condition.shortfall(facts).ratio for condition in unmet)


def nearest_miss(query: Query, tally: Tally, seeds: Sequence[int | str] | None) -> NearestMiss | None:
    """Return the seed that fails the fewest conditions, and those by the least, with what its world has."""
    close: list[int | str] = [miss.seed for miss in tally.misses]
    if not close and seeds is None:
        close += _nearly_passing(query, tally)
    worlds = [stages_for(query, seed) for seed in close]
    if len(worlds) > 1:
        worlds.sort(key=lambda stages: _distance(query, stages if seeds else route_for(query, stages)))
    for stages in worlds:
        results = tuple(condition.result(stages) for condition in query.want + query.avoid)
        if not all(result.met for result in results):  # Else it is one of the few hits that the screen loses.
            return NearestMiss(stages.seed.text, stages.seed.value, results)
    return None
