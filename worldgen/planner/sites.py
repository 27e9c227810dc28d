"""The best places for a base.

Every plot of the world is scored on the 12 m grid. The best are then surveyed on the real ground.
"""

import itertools
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from worldgen.base.arrays import Array
from worldgen.base.checks import checked_int
from worldgen.base.limits import MAX_PLACES
from worldgen.base.names import as_string_list
from worldgen.compiled.threads import side_by_side
from worldgen.game.catalogue import ResolvedName
from worldgen.game.dangers import dangerous_ground, means_dangers
from worldgen.game.modifiers import DEFAULT_SETTINGS, SpawnSettings
from worldgen.game.tables.locations import location_types
from worldgen.game.tables.variants import VariantTable
from worldgen.planner.site_candidates import Plots, rough_plots, surveyed
from worldgen.planner.site_distances import SiteDistances
from worldgen.planner.site_records import BaseSite, SiteRanking
from worldgen.planner.site_scores import CRITERIA, CriterionScore, nearness
from worldgen.planner.site_weights import (
    DEFAULT_APART_M,
    DEFAULT_AVOID_M,
    DEFAULT_NEAR_M,
    DEFAULT_SITES,
    checked_distances,
    checked_weights,
)
from worldgen.planner.whereabouts import Gazetteer
from worldgen.saves.save import Save, world_of
from worldgen.stages import Stages
from worldgen.stages.reach import reach_name
from worldgen.world import World

_SURVEYED = 12  # Plots at a time.


class _Wish(NamedTuple):
    typed: str
    things: Sequence[ResolvedName]


class _Brief(NamedTuple):
    """What is asked for."""

    wanted: list[_Wish]
    unwanted: list[_Wish]
    near_m: float
    avoid_m: float
    apart_m: float
    weights: dict[str, float]
    limit: int


def _wishes(typed: Iterable[str] | str, table: VariantTable, gazetteer: Gazetteer) -> list[_Wish]:
    listed = as_string_list(typed, "thing")
    return [_Wish(text, dangerous_ground(table) if means_dangers(text) else gazetteer.things(text)) for text in listed]


def _scores(merits: Mapping[str, CriterionScore], weights: Mapping[str, float]) -> Array:
    return 100 * np.average([merit.values for merit in merits.values()], 0, [weights[name] for name in merits])


def _best_apart(around: SiteDistances, plots: Plots, scores: Array, brief: _Brief) -> Iterator[int]:
    """Yield the numbers of the best plots that lie apart. Each is surveyed first, which changes its score."""
    points, known = plots.points, np.zeros(len(scores), np.bool_)
    level_share = brief.weights["level"] / sum(brief.weights.values())
    unwanted = [named for wish in brief.unwanted for named in wish.things]
    while len(scores) and np.isfinite(scores[best := int(scores.argmax())]):
        if known[best] and any(around.crosses_circle(named, points[best], brief.avoid_m) for named in unwanted):
            scores[best] = -np.inf
            continue
        if known[best]:
            scores[abs(points - points[best]) < brief.apart_m] = -np.inf
            yield best
            continue
        next_best = np.argpartition(np.where(known, np.inf, -scores), min(_SURVEYED, len(scores) - 1))[:_SURVEYED]
        next_best = np.union1d(next_best[~known[next_best]], [best])
        rough, real = plots.only(next_best), surveyed(around.stages, plots.cells[next_best])
        gains = CRITERIA["level"](around, real).values - CRITERIA["level"](around, rough).values
        scores[next_best] += np.where(real.usable, 100 * level_share * gains, -np.inf)
        known[next_best] = True


def _site(around: SiteDistances, plots: Plots, merits: Mapping[str, CriterionScore], score: float, at: int) -> BaseSite:
    stages, point = around.stages, complex(plots.points[at])
    sector, swim_m = stages.sector_at(point.real, point.imag), stages.swim_m(point.real, point.imag)
    return BaseSite(
        x=point.real,
        z=point.imag,
        score=round(score, 1),
        reasons=tuple(merit.reason(at) for merit in merits.values()),
        merits={name: round(100 * float(merit.values[at]), 1) for name, merit in merits.items()},
        biome=sector.biome.display_name,
        variants=tuple(variant.name for variant in stages.variants_of(sector.number)),
        relief_m=round(float(plots.relief_m[at]), 2),
        altitude_m=round(float(plots.lowest_m[at]), 2),
        distance_m=abs(point - complex(*stages.start)),
        reach=reach_name(swim_m),
        swim_m=swim_m or None,
    )


def _merits(around: SiteDistances, plots: Plots, brief: _Brief) -> dict[str, CriterionScore]:
    merits = {name: criterion(around, plots) for name, criterion in CRITERIA.items() if brief.weights[name]}
    wanted = [wish.things for wish in brief.wanted]
    return ({"near": nearness(around, plots, wanted, brief.near_m)} if wanted else {}) | merits


def _plots_as_wished(around: SiteDistances, brief: _Brief) -> Plots | str:
    """Return the plots that meet all wishes, or why there are none."""
    plots = rough_plots(around.stages)
    conditions = [(f"within {brief.near_m:g} m of", wish, brief.near_m, True) for wish in brief.wanted]
    conditions += [(f"{brief.avoid_m:g} m or more from", wish, brief.avoid_m, False) for wish in brief.unwanted]
    for count, (words, wish, within_m, is_near) in enumerate(conditions):
        offsets = around.offsets if is_near else around.offsets_to_avoid
        has_one = np.any([np.isfinite(offsets(named, plots, within_m)) for named in wish.things], axis=0)
        plots = plots.only(has_one == is_near)
        if not len(plots.cells):
            if is_near and not any(map(around.has, wish.things)):
                return f"this world has no {wish.typed}"
            return f"no dry, level plot {'that meets the other wishes ' if count else ''}lies {words} {wish.typed}"
    return plots


def _ranking(stages: Stages, gazetteer: Gazetteer, brief: _Brief) -> SiteRanking:
    around, weights = SiteDistances(stages, gazetteer), brief.weights
    if isinstance(plots := _plots_as_wished(around, brief), str):
        return SiteRanking((), weights, plots)
    scores = _scores(_merits(around, plots, brief), weights)
    scores[around.are_taken(plots)] = -np.inf
    best = _best_apart(around, plots, scores, brief)
    plots = surveyed(stages, plots.cells[list(itertools.islice(best, brief.limit))])
    if not len(plots.cells):
        return SiteRanking((), weights, "no plot that meets the wishes is dry, level and clear of locations")
    merits = _merits(around, plots, brief)
    found = [_site(around, plots, merits, score, at) for at, score in enumerate(_scores(merits, weights).tolist())]
    return SiteRanking(tuple(sorted(found, key=lambda site: -site.score)), weights)


def best_sites(stages: Stages, gazetteer: Gazetteer, limit: int) -> tuple[BaseSite, ...]:
    """Return the best places for a base, with no wishes and the usual weights."""
    weights = checked_weights(None, with_near=False)
    return _ranking(
        stages, gazetteer, _Brief([], [], DEFAULT_NEAR_M, DEFAULT_AVOID_M, DEFAULT_APART_M, weights, limit)
    ).sites


def sites(
    world: World,
    *,
    near: Iterable[str] | str = (),
    avoid: Iterable[str] | str = (),
    limit: int = DEFAULT_SITES,
    weights: Mapping[str, float] | None = None,
    near_m: float = DEFAULT_NEAR_M,
    avoid_m: float = DEFAULT_AVOID_M,
    apart_m: float = DEFAULT_APART_M,
    save: Save | None = None,
    settings: SpawnSettings = DEFAULT_SETTINGS,
) -> SiteRanking:
    """Return the best places for a base, at least `apart_m` apart.

    Each lies within `near_m` of every name in `near`, and `avoid_m` or more from those in `avoid`. The names are those
    that `find` takes. `weights` changes some of level, harbour, biomes, resources, start, variants, safety and near.
    """
    stages = world_of(world, save).stages
    gazetteer = Gazetteer(stages, save, settings)
    wanted, unwanted = _wishes(near, stages.table, gazetteer), _wishes(avoid, stages.table, gazetteer)
    weights, limit = checked_weights(weights, with_near=bool(wanted)), checked_int(limit, "the limit", 1, MAX_PLACES)
    near_m, avoid_m, apart_m = checked_distances(near_m, avoid_m, apart_m)
    brief = _Brief(wanted, unwanted, near_m, avoid_m, apart_m, weights, limit)
    # Placing the last location type places them all, on one thread.
    return side_by_side(lambda: _ranking(stages, gazetteer, brief), lambda: stages.locations(location_types()[-1:]))[0]
