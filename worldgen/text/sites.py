"""`sites` in words."""

import math
from collections.abc import Iterator
from dataclasses import replace

from worldgen.game.biomes import Biome
from worldgen.game.dangers import BIOME_DANGERS
from worldgen.game.positions import direction_of
from worldgen.game.travel import DEFAULT_DEPTH_M, DEFAULT_SHIP
from worldgen.planner.site_records import HARBOUR_M, LONGEST_TRIP_S, PLOT_M, SAFE_M, VARIANT_M, BaseSite, SiteRanking
from worldgen.questions.answer import Answer
from worldgen.questions.requests.plans import SitesRequest
from worldgen.text import words
from worldgen.text.blocks import Block, Bullets, Heading, Hint, Note

_Answer = Answer[SitesRequest, SiteRanking]


def _where(east_m: float, north_m: float) -> str:
    distance_m = math.hypot(east_m, north_m)
    return (
        "here" if distance_m < PLOT_M / 2 else f"{words.metres(round(distance_m, -1))} {direction_of(east_m, north_m)}"
    )


def _trip(site: BaseSite, answer: _Answer) -> str:
    origin_x, origin_z = answer.result.origin
    origin = words.origin(answer.request.origin, answer.result.origin)
    is_there = site.distance_m < PLOT_M / 2
    where = f"Lies at {origin}" if is_there else f"Lies {_where(site.x - origin_x, site.z - origin_z)} of {origin}"
    if site.trip_s is None:
        how = {"walk": " on foot", "boat": " by boat"}.get(str(site.reach), "")
        return (
            f"{where}: more than {LONGEST_TRIP_S // 60} minutes{how}{', or through fog' if answer.header.fog else ''}"
        )
    how = f"by {DEFAULT_SHIP}" if site.trip_by_boat else "on foot" if site.reach == "walk" else "on foot, with a swim"
    return f"{where}: about {math.ceil(site.trip_s / 60)} min {how}"


def _reasons(site: BaseSite, answer: _Answer) -> tuple[str, ...]:
    stars = {
        it.name: f" (star chance ×{it.star_multiplier:g})" for it in answer.context.table if it.star_multiplier != 1
    }
    known = "known " if answer.header.fog else ""

    def near(criterion: str) -> str:
        suffixes = stars if criterion == "variants" else {}
        neighbours = (it for it in site.neighbours if it.criterion == criterion)
        return ", ".join(
            f"{it.name}{suffixes.get(it.name, '')} {_where(it.x - site.x, it.z - site.z)}" for it in neighbours
        )

    danger = BIOME_DANGERS.get(Biome.from_name(site.biome))
    home = f"In {site.biome} ({danger})" if danger else f"In {site.biome}"
    no_danger = f"{home}, with no {'other ' if danger else ''}{known}great danger within {SAFE_M} m"
    harbour = f"{near('harbour')}: {DEFAULT_DEPTH_M:g} m deep, and open to the sea"
    reasons = {
        "near": f"As asked: {near('near')}",
        "level": f"Level to within {site.relief_m:.1f} m across {PLOT_M} m, "
        f"and at least {site.altitude_m:.1f} m above the sea",
        "harbour": harbour if near("harbour") else f"No {known}harbour within {HARBOUR_M} m",
        "start": _trip(site, answer),
        "biomes": f"Biomes: {near('biomes') or f'no {known}early biome is near'}",
        "variants": f"Variants: {near('variants') or f'none {known}within {VARIANT_M} m'}",
        "safety": f"{home}; beware of {near('safety')}" if near("safety") else no_danger,
        "resources": f"Resources: {near('resources') or f'none {known}nearby'}",
    }
    return tuple(reasons[criterion] for criterion in site.merits)


def _why_none(answer: _Answer) -> str:
    request, unmet, is_fogged = answer.request, answer.result.unmet, bool(answer.header.fog)
    if answer.result.is_origin_in_water:
        return "the origin lies in water, so nothing is within a walk"
    if not unmet:
        wish = "within a walk of the origin" if request.on_foot else "that meets the wishes"
        return f"no {'explored ' * is_fogged}plot {wish} is dry, level and clear of locations"
    if unmet.is_missing:
        return f"{'the explored area' if is_fogged else 'this world'} has no {unmet.name}"
    distance = f"within {request.near_m:g} m of" if unmet.is_wanted else f"{request.avoid_m:g} m or more from"
    return f"no dry, level plot {'' if unmet.is_first else 'that meets the other wishes '}lies {distance} {unmet.name}"


def with_sentences(answer: _Answer) -> SiteRanking:
    sites = tuple(replace(site, reasons=_reasons(site, answer)) for site in answer.result.sites)
    return replace(answer.result, sites=sites, reason=None if sites else _why_none(answer))


def describe(answer: _Answer) -> Iterator[Block]:
    """List the sites with their reasons."""
    ranking = answer.result
    for rank, site in enumerate(ranking.sites, 1):
        yield Heading(f"{rank}. At {words.position((site.x, site.z))}, with a score of {site.score:.0f}")
        yield Bullets(site.reasons)
    if not ranking.sites:
        yield Note(f"No site: {ranking.reason}.")
        return
    weights = ", ".join(f"{name}={weight:g}" for name, weight in ranking.weights.items())
    yield Note(f"Scores are estimates from 0 to 100, with the weights {weights}.")
    yield Hint("Distances are straight lines from the site.")
    yield Note("Copper and tin are predicted well. How well silver is predicted is unknown.")
    yield Hint("`worldgen find` has the figures.")
