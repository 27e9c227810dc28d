"""The nearest miss of a search without hits."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

import numpy as np

from worldgen.seedsearch.evaluate import distance_of, rejection_in_outline, route_for, stages_for
from worldgen.seedsearch.order import members
from worldgen.seedsearch.query.query import Query
from worldgen.seedsearch.query.terms import Term
from worldgen.seedsearch.results import NearestMiss
from worldgen.seedsearch.run.state import SearchState
from worldgen.seedsearch.run.tasks import failures

_EASINGS = (2.0, 1.5, 1.2, 1.1, 1.05, 1.02, 1.01)
_SEEDS_SCREENED_AGAIN = 200
_POSITIONS_PER_SEED = 200  # More than enough: one in 144 holds a seed of the class.
_MAX_WITH_RIVERS = 30
_MAX_EASED_MISSES = 2


def _eased(query: Query, factor: float) -> Query:
    def eased(term: Term) -> Term:
        limits_m = {"within_m": term.within_m * factor, "together_m": term.together_m * factor}
        return replace(term, **limits_m, area_ha=term.area_ha / factor, size_ha=term.size_ha / factor)  # type: ignore[arg-type]

    return replace(query, want=tuple(replace(wanted, terms=tuple(map(eased, wanted.terms))) for wanted in query.want))


def _nearly_passing(query: Query, state: SearchState) -> list[int]:
    """The screen does not measure by how much it rejects. So screen the first seeds again, against eased conditions."""
    count = min(state.scanned, _SEEDS_SCREENED_AGAIN)
    seed_class, _, first_seeds = members(query.start, 0, (count + 20) * _POSITIONS_PER_SEED)
    seeds, has_island = first_seeds[:count].tolist(), any(term.needs_island for term in query.terms())
    for factor in _EASINGS:
        eased = _eased(query, factor)
        screened = [
            seed
            for seed, label in zip(seeds, failures(eased, seed_class, np.array(seeds, np.int64)), strict=True)
            if not label
        ]
        passing = (
            seed for seed in screened if not rejection_in_outline(eased, stages_for(eased, seed), with_rivers=True)
        )
        if not (passed := list(islice(passing, _MAX_WITH_RIVERS if has_island else None))):
            break
        seeds = passed
    return seeds[:_MAX_EASED_MISSES]


def nearest_miss(query: Query, state: SearchState, seeds: Sequence[int | str] | None) -> NearestMiss | None:
    """Return the seed that fails the fewest conditions, and those by the least, with what its world has."""
    is_of_all_seeds = not seeds and query.like is None
    close = [*(miss.seed for miss in state.misses), *(_nearly_passing(query, state) if is_of_all_seeds else ())]
    worlds = [stages_for(query, seed) for seed in dict.fromkeys(close)]
    if not seeds:  # Those of a list were measured on all conditions, and are in order.
        worlds.sort(key=lambda stages: distance_of(query, route_for(query, stages)))
    for stages in worlds:
        want, avoid, _ = query.criteria_in(stages)
        results = tuple(condition.result(stages) for condition in want + avoid)
        if not all(result.met for result in results):  # Else it is one of the few hits that the screen loses.
            return NearestMiss(stages.seed.text, stages.seed.value, results)
    return None
