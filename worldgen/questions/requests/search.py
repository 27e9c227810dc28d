"""Requests about many seeds: to search, to compare and to survey them."""

import math
from collections.abc import Callable
from typing import ClassVar

from msgspec import UNSET, UnsetType, field

from worldgen.base.checks import checked_float, checked_int
from worldgen.base.errors import InputError
from worldgen.base.limits import MAX_COMPARED_SEEDS, MAX_HITS, MAX_SURVEY_SEEDS
from worldgen.compiled.threads import checked_jobs
from worldgen.context.context import Context, SaveFact
from worldgen.game.catalogue import variant_names
from worldgen.game.seeds import MAX_SEED, MIN_SEED
from worldgen.questions.requests import RequestWithoutWorld

DEFAULT_HITS, DEFAULT_PRESET_HITS = 10, 5
DEFAULT_SURVEY_SEEDS = 100


class RequestWithConditions(RequestWithoutWorld):
    """What a world should have, in the words of a search."""

    want: tuple[str, ...] = ()
    avoid: tuple[str, ...] = ()
    prefer: tuple[str, ...] = ()
    preset: str | None = None


class SearchRequest(RequestWithConditions):
    """A search for seeds. What is not given is taken from the file that is resumed, or else has its default."""

    question: ClassVar[str] = "search"
    worldgen_version: int | None = None
    exhaustive: bool | None = None
    promising_first: bool | None = None
    start: int | None = None
    seeds: str | tuple[str | int, ...] | None = None  # Only these are judged. A text is the path of a list.
    limit: int | UnsetType | None = UNSET  # None is no limit.
    max_seconds: float | None = None
    jobs: int | None = None
    scheduler: str | None = None
    path: str | None = None
    resume: bool = False
    like: str | int | None = None  # Only seeds with this one's land are searched.

    def __post_init__(self) -> None:
        if self.limit is not None and self.limit is not UNSET:
            self.limit = checked_int(self.limit, "the limit", 1, MAX_HITS)
        if self.max_seconds is not None:
            self.max_seconds = checked_float(self.max_seconds, "the time limit", 0.001, math.inf, " s")
        if self.resume and self.path is None:
            raise InputError("resume=True needs the path of the earlier search's file")


class PresetsRequest(RequestWithoutWorld):
    """The searches that have a name."""

    question: ClassVar[str] = "presets"
    is_served: ClassVar[bool] = True


class CompareRequest(RequestWithConditions):
    """Some seed texts and integers side by side."""

    question: ClassVar[str] = "compare"
    seeds: tuple[str | int, ...] = ()
    worldgen_version: int = 2
    jobs: int | None = None

    def __post_init__(self) -> None:
        if not 0 < len(self.seeds) <= MAX_COMPARED_SEEDS:
            advice = "; a search can judge a longer list" if self.seeds else ""
            raise InputError(f"give 1 to {MAX_COMPARED_SEEDS} seeds to compare{advice}")
        checked_jobs(self.jobs)


class SurveyRequest(RequestWithoutWorld):
    """What is usual in a number of worlds, spread evenly over all seeds from `start`."""

    question: ClassVar[str] = "survey"
    seeds: int = DEFAULT_SURVEY_SEEDS
    start: int = 0
    worldgen_version: int = 2
    jobs: int | None = None
    variants: tuple[str, ...] = field(default=(), name="variant")  # If there are any, only these are reported.
    on_world: Callable[[int], object] | None = None  # It is told how many worlds are done.

    def __post_init__(self) -> None:
        self.seeds = checked_int(self.seeds, "the number of seeds", 1, MAX_SURVEY_SEEDS)
        self.start = checked_int(self.start, "the start", MIN_SEED, MAX_SEED)
        checked_jobs(self.jobs)

    def check(self, context: Context) -> set[SaveFact]:
        variant_names(context.table, self.variants)
        return set()
