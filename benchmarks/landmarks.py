"""Searches for locations and the island on one core, confirmation included.

`python benchmarks/landmarks.py [SECONDS]` runs each search in three rounds of that length.
"""

import sys

from timing import report

from worldgen import SearchResult, search

QUERIES = (
    ["Bonemass within 2100"],
    ["The Elder within 1500", "Haldor within 2000", "Moder within 2000", "Bonemass within 2500"],
    ["The Elder dry", "Moder dry", "Haldor dry"],
    ["Burial Chambers within 750 count 16"],
    ["Tar Pit within 3100 count 4"],
    ["start island area 800"],
    ["Fortress Mountain within 500 of Dark Meadows"],
)


def rounds(want: list[str], seconds: float, *, promising_first: bool) -> list[SearchResult]:
    """Return three searches, each after a short one that builds its atlases."""
    results = [
        search(want, limit=None, max_seconds=length_s, jobs=1, start=start, promising_first=promising_first)
        for start in (1, 2, 3)
        for length_s in (2, seconds)
    ]
    return results[1::2]


if __name__ == "__main__":
    seconds = float(sys.argv[1]) if len(sys.argv) > 1 else 20.0
    for want in QUERIES:
        print(", ".join(want))
        plain, promising = (rounds(want, seconds, promising_first=first) for first in (False, True))
        report("    In order", (it.scanned / it.seconds for it in plain), "seeds/s")
        report("    Promising first", (60 * len(it.hits) / it.seconds for it in promising), "hits/min")
