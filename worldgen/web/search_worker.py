"""The process that runs one search for the page. It reads a pickled query and limit, and writes a JSON line a step."""

import json
import os
import pickle
import sys

from worldgen.reports.search import step_report
from worldgen.seedsearch.run.search import Search

_LEAST_GAP_S = 0.2


def main() -> None:
    """Search until the limit is reached or the server stops listening."""
    if hasattr(os, "nice"):
        os.nice(15)
    query, limit = pickle.load(sys.stdin.buffer)  # Written by our own server, from checked input.
    told_s = -_LEAST_GAP_S
    search = Search(query, limit=limit)
    for step in search.steps():
        if step.hit or step.seconds >= told_s + _LEAST_GAP_S:
            print(json.dumps(step_report(step, search.share_done(step))), flush=True)
            told_s = step.seconds
        if step.hit_count == limit and not query.prefer:
            os._exit(0)  # Nothing is left to save, so do not wait for the worlds that are under way.


if __name__ == "__main__":
    try:
        main()
    except (KeyboardInterrupt, OSError):
        os._exit(1)  # The server is gone. An orderly exit would complain about the broken pipe.
