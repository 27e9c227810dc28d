"""The JSON fields that commands add to an answer. `tools/reference.py` says which command adds which."""

from pathlib import Path
from typing import NotRequired, TypedDict


class Written(TypedDict):
    path: Path | None  # The file that was written. None if there is none.


class Drawn(TypedDict):
    # The picture, if one was drawn. `variants --write-table` gives only the table's `path`, and `warnings`.
    path: NotRequired[Path]


class PlanFiles(TypedDict):
    files: NotRequired[list[Path]]  # The files that were written. Only `hunt` leaves this out if there are none.


class SharedFile(TypedDict):
    path: Path
    holds: list[str]  # What the file holds, in words.


class ExportedFiles(TypedDict):
    path: Path  # The folder.
    files: list[Path]


class BuildingPaths(TypedDict):
    blueprint: Path | None  # The blueprint that was written.
    path: Path | None  # The picture.


class SurveyFiles(TypedDict):
    path: Path  # The chart.
    csv: Path | None


class SearchEnd(TypedDict):
    picture: Path | None
    verdict: str | None  # Why the best hit of a ranking is best, in words.


class DifferencesPicture(TypedDict):
    path: Path | None  # The picture's name, without its folder.
