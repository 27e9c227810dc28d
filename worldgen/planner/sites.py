"""The best places for a base.

Every known plot is scored on the 12 m grid. The best are then surveyed on the real ground.
"""

import itertools
import math
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from worldgen.base.arrays import Array
from worldgen.compiled.threads import side_by_side
from worldgen.game.catalogue import RANKED_SITES, ResolvedName
from worldgen.game.grid import LOWEST_WADED_M
from worldgen.game.positions import Position
from worldgen.game.tables.locations import location_types
from worldgen.planner import site_records
from worldgen.planner.places import PlaceFinder
from worldgen.planner.segment_checks import heights_at
from worldgen.planner.site_distances import Plots, SiteDistances, rough_plots, surveyed
from worldgen.planner.site_scores import CRITERIA, CriterionScore, nearness

_SURVEYED = 12  # Plots at a time.


class SiteWishes(NamedTuple):
    """What is asked for. Each wanted or unwanted name, as typed, stands for some things, of which any one counts."""

    wanted: dict[str, Sequence[ResolvedName]]
    unwanted: dict[str, Sequence[ResolvedName]]
    weights: dict[str, float]
    limit: int
    near_m: float = site_records.DEFAULT_NEAR_M
    avoid_m: float = site_records.DEFAULT_AVOID_M
    apart_m: float = site_records.DEFAULT_APART_M
    on_foot: bool = False  # Only sites within a walk of the origin.


def _scores(merits: Mapping[str, CriterionScore], weights: Mapping[str, float]) -> Array:
    return 100 * np.average([merit.values for merit in merits.values()], 0, [weights[name] for name in merits])


def _lowest(values: Array, count: int) -> Array:
    """Return the positions of the lowest values. Of equal ones, `argpartition` would pick by the processor."""
    low = np.flatnonzero(values <= np.partition(values, count - 1)[count - 1])
    return low[np.argsort(values[low], kind="stable")[:count]]


def _best_apart(distances: SiteDistances, plots: Plots, scores: Array, wishes: SiteWishes) -> Iterator[int]:
    """Yield the numbers of the best plots that lie apart. Each is surveyed first, which changes its score."""
    points, known = plots.points, np.zeros(len(scores), np.bool_)
    level_share = wishes.weights["level"] / sum(wishes.weights.values())
    unwanted = [name for names in wishes.unwanted.values() for name in names]
    while len(scores) and np.isfinite(scores[best := int(scores.argmax())]):
        if known[best] and any(distances.crosses_circle(thing, points[best], wishes.avoid_m) for thing in unwanted):
            scores[best] = -np.inf
            continue
        if known[best]:
            scores[abs(points - points[best]) < wishes.apart_m] = -np.inf
            yield best
            continue
        next_best = _lowest(np.where(known, np.inf, -scores), min(_SURVEYED, len(scores)))
        next_best = np.union1d(next_best[~known[next_best]], [best])
        rough, real = plots.only(next_best), surveyed(distances.stages, plots.cells[next_best])
        gains = CRITERIA["level"](distances, real).values - CRITERIA["level"](distances, rough).values
        scores[next_best] += np.where(real.usable, 100 * level_share * gains, -np.inf)
        known[next_best] = True


def _merits(distances: SiteDistances, plots: Plots, wishes: SiteWishes) -> dict[str, CriterionScore]:
    merits = {name: criterion(distances, plots) for name, criterion in CRITERIA.items() if wishes.weights[name]}
    wanted = list(wishes.wanted.values())
    return ({"near": nearness(distances, plots, wanted, wishes.near_m)} if wanted else {}) | merits


def _site(
    distances: SiteDistances, plots: Plots, merits: Mapping[str, CriterionScore], score: float, index: int
) -> site_records.BaseSite:
    point = complex(plots.points[index])
    x, z = point.real, point.imag
    sector, way = distances.stages.sector_at(x, z), distances.reach.at(x, z)
    neighbours = (
        site_records.Neighbour(criterion, name, x + float(offsets[index].real), z + float(offsets[index].imag))
        for criterion, merit in merits.items()
        for name, offsets in merit.offsets.items()
        if np.isfinite(offsets[index])
    )
    on_foot_s, by_boat_s = (seconds[index] for seconds in distances.trips_s(plots))
    by_boat = bool(on_foot_s >= site_records.LONGEST_TRIP_S > by_boat_s)
    trip_s = float(by_boat_s if by_boat else on_foot_s)
    return site_records.BaseSite(
        x=x,
        z=z,
        score=round(score, 1),
        reasons=(),
        merits={name: round(100 * float(merit.values[index]), 1) for name, merit in merits.items()},
        biome=sector.biome.display_name,
        variants=distances.known.variant_names(sector),
        relief_m=round(float(plots.relief_m[index]), 2),
        altitude_m=round(float(plots.lowest_m[index]), 2),
        distance_m=math.dist((x, z), distances.origin),
        reach=way.reach,
        swim_m=way.swim_m,
        neighbours=tuple(sorted(neighbours, key=lambda neighbour: math.dist((x, z), (neighbour.x, neighbour.z)))),
        trip_s=trip_s if trip_s < site_records.LONGEST_TRIP_S else None,
        trip_by_boat=by_boat,
    )


def _plots_as_wished(distances: SiteDistances, wishes: SiteWishes) -> Plots | site_records.UnmetWish:
    """Return the plots that meet all wishes, or the wish that leaves none."""
    plots = rough_plots(distances.known)
    if wishes.on_foot:
        plots = plots.only(distances.reach.are_on_foot(plots.cells))
    if not len(plots.cells):
        return plots
    conditions = [(*wish, True) for wish in wishes.wanted.items()] + [
        (*wish, False) for wish in wishes.unwanted.items()
    ]
    for count, (typed, names, is_wanted) in enumerate(conditions):
        offsets, within_m = (
            (distances.offsets, wishes.near_m) if is_wanted else (distances.offsets_to_avoid, wishes.avoid_m)
        )
        has_one = np.any([np.isfinite(offsets(name, plots, within_m)) for name in names], axis=0)
        plots = plots.only(has_one == is_wanted)
        if not len(plots.cells):
            return site_records.UnmetWish(
                typed,
                is_wanted,
                is_wanted and not any(map(distances.has, names)),
                is_first=not (count or wishes.on_foot),
            )
    return plots


def _ranking(finder: PlaceFinder, origin: Position, wishes: SiteWishes) -> site_records.SiteRanking:
    distances, weights = SiteDistances(finder, origin), wishes.weights
    if isinstance(plots := _plots_as_wished(distances, wishes), site_records.UnmetWish):
        return site_records.SiteRanking((), weights, origin, unmet=plots)
    if not len(plots.cells):
        is_wet = (
            finder.known.is_ground_known(*origin) and heights_at(distances.stages, complex(*origin)) < LOWEST_WADED_M
        )
        return site_records.SiteRanking((), weights, origin, is_origin_in_water=bool(wishes.on_foot and is_wet))
    scores = _scores(_merits(distances, plots, wishes), weights)
    scores[distances.are_taken(plots)] = -np.inf
    best = _best_apart(distances, plots, scores, wishes)
    plots = surveyed(distances.stages, plots.cells[list(itertools.islice(best, wishes.limit))])
    if not len(plots.cells):
        return site_records.SiteRanking((), weights, origin)
    merits = _merits(distances, plots, wishes)
    found = [
        _site(distances, plots, merits, score, index) for index, score in enumerate(_scores(merits, weights).tolist())
    ]
    return site_records.SiteRanking(tuple(sorted(found, key=lambda site: -site.score)), weights, origin)


def best_sites(finder: PlaceFinder) -> tuple[site_records.BaseSite, ...]:
    """Return the sites that the name `base sites` stands for: the best from the start temple, by the usual weights."""
    weights = {name: weight for name, weight in site_records.DEFAULT_WEIGHTS.items() if name in CRITERIA}
    return _ranking(finder, finder.known.stages.start, SiteWishes({}, {}, weights, len(RANKED_SITES))).sites


def rank_sites(finder: PlaceFinder, origin: Position, wishes: SiteWishes) -> site_records.SiteRanking:
    """Return the best places for a base that meet some wishes."""
    # Placing the last location type places them all, on one thread.
    last_type = location_types()[-1:]
    return side_by_side(lambda: _ranking(finder, origin, wishes), lambda: finder.known.stages.locations(last_type))[0]
