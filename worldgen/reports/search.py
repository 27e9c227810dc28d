"""What `search` and `survey` say. Runs without numba."""

from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

from worldgen.reports.headers import Record, game_header
from worldgen.seedsearch.query.query import Query
from worldgen.seedsearch.results import Hit, Progress

if TYPE_CHECKING:
    from worldgen.seedsearch.survey import VariantStatistics


def search_report(query: Query, last: Progress, hits: Iterable[Hit], *, interrupted: bool) -> Record:
    """Return a search that has ended."""
    return game_header() | {
        "query": query.record(),
        "scanned": last.scanned,
        "seconds": last.seconds,
        "interrupted": interrupted,
        "hits": list(map(asdict, hits)),
    }


def opening_report(query: Query) -> Record:
    """Return the first line of a search that is told as it goes."""
    return {"query": query.record()}


def ending_report(ended: str) -> Record:
    """Return its last line: whether it is `done`, has `failed` or was `stopped`."""
    return {"ended": ended}


def step_report(step: Progress) -> Record:
    """Return one of the lines between."""
    return {"scanned": step.scanned, "seconds": step.seconds, "hit": step.hit and asdict(step.hit)}


def survey_report(
    rows: Iterable["VariantStatistics"], *, seeds: int, start: int, worldgen_version: int, picture: Path
) -> Record:
    """Return each variant's statistics over some worlds."""
    return game_header() | {
        "accuracy": "statistical",
        "worldgen_version": worldgen_version,
        "seeds": seeds,
        "start": start,
        "path": str(picture),
        "variants": list(map(asdict, rows)),
    }
