"""What `search` says. Runs without numba."""

from dataclasses import asdict
from pathlib import Path

from worldgen.game.catalogue import START_ISLAND, types_by_name
from worldgen.reports.comparison import part_words
from worldgen.reports.headers import Record, game_header
from worldgen.seedsearch.query.miss_distance import distance_words
from worldgen.seedsearch.query.presets import presets
from worldgen.seedsearch.query.query import Query
from worldgen.seedsearch.results import Hit, Match, Progress, SearchResult


def has_candidates(name: str) -> bool:
    """Return whether a name is that of a location of which the game builds only one."""
    return any(kind.has_candidates for kind in types_by_name().get(name, ()))


def match_words(match: Match) -> str:
    """Return what meets a condition, how far away it is, and how large."""
    if match.name == START_ISLAND:
        return f"Start island: {match.land_ha:,.1f} ha of land, {match.size_ha:,.1f} ha with waded water"
    land = "" if match.land_ha is None else f", {match.land_ha:,.1f} ha"
    size = "" if match.size_ha is None else f" of land, {match.size_ha:,.1f} ha in all"
    doubt = " (candidate)" if has_candidates(match.name) else ""
    return f"{match.name}{doubt}: {distance_words(match.distance_m, match.measured_from)}{land}{size}"


def _reasons(hit: Hit) -> list[Record]:
    """Return why a seed is a hit: each match, and then each part of its score."""
    rows: list[Record] = [{"wish": own.condition, "text": match_words(own), "go_to": own.go_to} for own in hit.matches]
    for part in hit.parts:
        text = f"{part_words(part)}, for {part.points:.0f} of {part.most_points:.0f} points"
        rows.append({"wish": f"{part.aim}: {part.preference}", "text": text, "go_to": part.go_to})
    return rows


def search_report(query: Query, result: SearchResult, *, interrupted: bool, picture: Path | None) -> Record:
    """Return a search that has ended."""
    return game_header() | {
        "query": query.record(),
        "scanned": result.scanned,
        "skipped": result.skipped,
        "seconds": result.seconds,
        "interrupted": interrupted,
        "hits": list(map(asdict, result.hits)),
        "rejected": [{"condition": label, "seeds": count} for label, count in result.rejected],
        "nearest_miss": result.nearest_miss and asdict(result.nearest_miss),
        "picture": picture and str(picture),
    }


def presets_report() -> Record:
    """Return the searches that have a name."""
    return game_header() | {"presets": list(map(asdict, presets()))}


def opening_report(query: Query) -> Record:
    """Return the first line of a search that is told as it goes."""
    return {"query": query.record()}


def ending_report(ended: str) -> Record:
    """Return its last line: whether it is `done`, has `failed` or was `stopped`."""
    return {"ended": ended}


def step_report(step: Progress, share_done: float) -> Record:
    """Return one of the lines between."""
    return {
        "scanned": step.scanned,
        "skipped": step.skipped,
        "seconds": step.seconds,
        "share_done": share_done,
        "rejected": [{"condition": label, "seeds": count} for label, count in step.rejected],
        "hit": step.hit and asdict(step.hit),
        "reasons": step.hit and _reasons(step.hit),
    }
