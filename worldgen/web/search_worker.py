"""The process that runs one search for the page. It reads the pickled search, and writes a JSON line a step."""

import json
import os
import pickle
import sys

from msgspec import Struct

from worldgen.questions.answer import to_plain
from worldgen.questions.search import Rejection, rejections
from worldgen.seedsearch.results import Hit, Progress
from worldgen.seedsearch.run.search import Search
from worldgen.text.search import Reason, reasons, tally

_LEAST_GAP_S = 0.2


class SearchStep(Struct, frozen=True):
    scanned: int
    skipped: int
    seconds: float
    share_done: float
    rejected: list[Rejection]
    tally: str  # All the above in words.
    hit: Hit | None
    reasons: list[Reason] | None


def main() -> None:
    """Search until the limit is reached or the server stops listening."""
    if hasattr(os, "nice"):
        os.nice(15)
    search: Search = pickle.load(sys.stdin.buffer)  # Written by our own server, from checked input.
    told_s = -_LEAST_GAP_S

    def tell(step: Progress) -> None:
        nonlocal told_s
        if step.hit or step.seconds >= told_s + _LEAST_GAP_S:
            counts = step.scanned, step.skipped, step.seconds, search.share_done(step), rejections(step.rejected)
            why = reasons(search.query, step.hit) if step.hit else None
            print(json.dumps(to_plain(SearchStep(*counts, tally(search, step), step.hit, why))), flush=True)
            told_s = step.seconds
        if step.hit_count == search.limit and not search.query.prefer:
            os._exit(0)  # Nothing is left to save, so do not wait for the worlds that are under way.

    search.run(tell)


if __name__ == "__main__":
    try:
        main()
    except (KeyboardInterrupt, OSError):
        os._exit(1)  # The server is gone. An orderly exit would complain about the broken pipe.
