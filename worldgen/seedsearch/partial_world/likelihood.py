"""How promising seeds are: the logarithm of a rough chance that they meet the wanted terms, plus their preferences.

Locations are drawn evenly from their biome, so the number in range is about Poisson, with a mean in proportion to the
suitable zones there. Only the order of seeds depends on any of this.
"""

import math
from dataclasses import replace

import numpy as np

from worldgen.base.arrays import Array
from worldgen.game.biomes import Biome
from worldgen.seedsearch.partial_world.before_streams import PreStreamWorld
from worldgen.seedsearch.partial_world.zones import ANYWHERE, count_zones
from worldgen.seedsearch.prefilter.atlas import Atlas
from worldgen.seedsearch.query.preferences import NEARER, Preference
from worldgen.seedsearch.query.query import Query
from worldgen.seedsearch.query.terms import WALKABLE, Term
from worldgen.seedsearch.query.world_protocol import SuitableGround

_LEAST_ZONES = 0.02  # So that a seed without any is unlikely, but still ranked by its other terms.
# Until the island is known, the land near the centre stands for it. The best tenth by this have three times the hits.
_CENTRAL_LAND = SuitableGround(Biome(0), (0.0, 1800.0), lowest_m=45.0, inland=False, quantity=1)
_CENTRAL_LAND_WEIGHT = 5.0
_TAIL_TERMS = 30
_PER_CLUSTER = 3  # Several that lie together take about this many times as many in range.
_PREFERENCE_WEIGHT = 3.0


def chance_of_at_least(count: int, expected: Array) -> Array:
    """Return the upper tails of Poisson distributions. A small one is summed itself, so that it keeps its digits."""
    means, which = np.unique(expected, return_inverse=True)
    count = min(count, 3 * int(means.max(initial=0)) + 100)  # From there on, the tail is below 1e-30.
    counts = np.arange(count + _TAIL_TERMS + 10 * math.isqrt(count))
    log_factorials = np.log(np.maximum(counts, 1)).cumsum()
    chances = np.exp(counts * np.log(means[:, None]) - means[:, None] - log_factorials)
    return np.where(means < count, chances[:, count:].sum(axis=1), 1 - chances[:, :count].sum(axis=1))[which]


class SeedLikelihood:
    """The promise of the seeds of one class. `example` is one of them, which shows how much ground a world has."""

    def __init__(self, query: Query, atlas: Atlas, example: int) -> None:
        self._query, self._atlas, self._example = query, atlas, np.array([example], np.int64)
        self._totals: dict[SuitableGround, int] = {}

    def _zones(self, sites: SuitableGround, seeds: Array, island: Array = ANYWHERE) -> Array:
        return count_zones(self._atlas, self._query.worldgen_version, sites, seeds, island)

    def _chance(self, term: Term, seeds: Array, outline: PreStreamWorld | None) -> Array:
        sites, farthest_m = term.sites, term.from_centre(0.0).within_m
        island = ANYWHERE
        if outline and term.reach:
            found = outline.island(term.reach.lowest_m)
            island, farthest_m = found.groups, min(farthest_m, found.radius_m)
        if not (sites and math.isfinite(farthest_m)):
            return np.ones(len(seeds))
        if sites not in self._totals:
            self._totals[sites] = max(int(self._zones(sites, self._example)[0]), 1)
        near = self._zones(sites._replace(ring_m=(sites.ring_m[0], min(sites.ring_m[1], farthest_m))), seeds, island)
        expected = sites.quantity * (near + _LEAST_ZONES) / self._totals[sites]
        return np.maximum(chance_of_at_least(term.count * (_PER_CLUSTER if term.is_cluster else 1), expected), 1e-30)

    def _share(self, preference: Preference, seeds: Array, outline: PreStreamWorld | None) -> Array | float:
        term = preference.term
        if outline and (rough := term.in_outline(0.0)):
            return Preference(rough).share(outline)
        return self._chance(
            replace(term, within_m=preference.halfway) if preference.aim == NEARER else term, seeds, outline
        )

    def of(self, seeds: Array, outline: PreStreamWorld | None = None) -> Array:
        """Return each seed's promise. An `outline` is that of a single seed."""
        promise, on_foot = np.zeros(len(seeds)), [term for term in self._query.terms() if term.needs_island]
        if on_foot and not outline:
            promise += _CENTRAL_LAND_WEIGHT * np.log(self._zones(_CENTRAL_LAND, seeds) + 1)
        elif outline and (uncounted := [term for term in on_foot if not term.sites]):
            promise += math.log(outline.island((uncounted[0].reach or WALKABLE).lowest_m).land_ha + 1)
        for _, condition in self._query.checks:
            answered = outline and condition.shows_in_outline and any(term.in_outline(0.0) for term in condition.terms)
            if outline and answered and not condition.may_be_met(outline):
                return promise - math.inf
            if condition.wanted:
                ways = ([self._chance(member, seeds, outline) for member in term.members] for term in condition.terms)
                promise += np.log(np.minimum(sum(np.prod(way, axis=0) for way in ways), 1.0) + 1e-300)
        for preference in self._query.prefer:
            promise += _PREFERENCE_WEIGHT * self._share(preference, seeds, outline)
        return promise
