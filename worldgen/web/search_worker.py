"""The process that runs one search for the page. It reads the pickled search, and writes a JSON line a step."""

import os
import pickle
import sys

from worldgen.seedsearch.results import Progress
from worldgen.seedsearch.run.search import Search
from worldgen.web.search_steps import StepLines


def main() -> None:
    """Search until the limit is reached or the server stops listening."""
    if hasattr(os, "nice"):
        os.nice(15)
    search: Search = pickle.load(sys.stdin.buffer)  # Written by our own server, from checked input.
    lines = StepLines(search)

    def tell(step: Progress) -> None:
        sys.stdout.buffer.write(lines.of(step))
        sys.stdout.buffer.flush()
        if step.hit_count == search.limit and not search.query.prefer:
            os._exit(0)  # Nothing is left to save, so do not wait for the worlds that are under way.

    search.run(tell)


if __name__ == "__main__":
    try:
        main()
    except (KeyboardInterrupt, OSError):
        os._exit(1)  # The server is gone. An orderly exit would complain about the broken pipe.
