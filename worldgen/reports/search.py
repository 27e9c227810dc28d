"""What `search` says. Runs without numba."""

from dataclasses import asdict
from pathlib import Path

from worldgen.reports.headers import Record, game_header
from worldgen.seedsearch.query.presets import presets
from worldgen.seedsearch.query.query import Query
from worldgen.seedsearch.results import Progress, SearchResult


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


def step_report(step: Progress) -> Record:
    """Return one of the lines between."""
    return {"scanned": step.scanned, "seconds": step.seconds, "hit": step.hit and asdict(step.hit)}
