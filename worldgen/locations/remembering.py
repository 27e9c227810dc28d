"""Keeping a world's locations from one command to the next. Placing all takes over a second, on one core."""

import contextlib
from collections.abc import Iterator

from worldgen.compiled import results
from worldgen.game.tables.locations import location_types
from worldgen.game.tables.variants import table_text
from worldgen.world.stages import Stages

_QUICK_TYPES = sum(kind.priority for kind in location_types())  # They come first, and are not worth a file.


@contextlib.contextmanager
def remembering_locations(stages: Stages) -> Iterator[None]:
    """Let a world begin with the locations that earlier runs placed, and keep those that a block adds."""
    question = f"locations of {stages.seed.value}, version {stages.seed.worldgen_version}, {table_text(stages.table)}"
    stages.headway = before = results.recall(question)
    yield
    if "placer" in vars(stages):
        after = stages.placer.headway
        if after.types_done > (before.types_done if before else _QUICK_TYPES):
            results.keep(question, after)
