"""The two units of work, which threads and Dask workers run alike. Each keeps to one core."""

import time
from typing import NamedTuple

import numpy as np

from worldgen.compiled.threads import one_thread
from worldgen.seedsearch.judge import judge
from worldgen.seedsearch.order import class_of, members
from worldgen.seedsearch.query.query import Query
from worldgen.seedsearch.results import Hit
from worldgen.seedsearch.screen.screen import prepare, screen
from worldgen.world import World, stages_of


class Candidate(NamedTuple):
    """A seed that passed the screen."""

    seed: int
    position: int
    rank: int  # Among the seeds of its stretch, from 1.


class Screened(NamedTuple):
    """The outcome of a stretch of positions."""

    candidates: list[Candidate]
    seed_count: int
    seconds: float


def screen_stretch(query: Query, first: int, stop: int) -> Screened:
    """Screen the seeds at some positions of one sweep."""
    with one_thread():
        seed_class, positions, seeds = members(query.start, first, stop)
        prepare(query, seed_class)
        began = time.perf_counter()
        passed = np.flatnonzero(screen(query, seed_class, seeds)).tolist()
    candidates = [Candidate(int(seeds[index]), int(positions[index]), index + 1) for index in passed]
    return Screened(candidates, len(seeds), time.perf_counter() - began)


def confirm(query: Query, seed: int) -> Hit | None:
    """Decide a candidate. Most false ones fall to a second screening, with rivers, before the world's grid is made."""
    with one_thread():
        world = World(seed, query.worldgen_version, variant_table=query.table)
        if not screen(query, class_of(seed), np.array([seed], np.int64), stages_of(world).waters.discs)[0]:
            return None
        return judge(world, query)
