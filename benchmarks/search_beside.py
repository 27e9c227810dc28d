"""Search speed beside another install: `python benchmarks/search_beside.py OTHER_PYTHON [PAIRS]`.

The two run at the same time, each on one core, so that both meet the same noise. A ratio is this install's seeds a
second over the other's. A ranking runs for its usual time, since it is slowest at first.
"""

import json
import statistics
import subprocess
import sys
import tempfile

SEARCHES: tuple[tuple[dict[str, object], float], ...] = (
    ({"want": "Fortress Mountain within 2020"}, 6),
    ({"want": "Hut Swamp within 2300 count 3"}, 6),
    ({"want": "Wolf Mountain within 2100 of start"}, 6),
    ({"want": "Fortress Mountain within 500 of Dark Meadows"}, 6),
    ({"want": ["The Elder within 1500", "Haldor within 2000", "Moder within 2000", "Bonemass within 2500"]}, 6),
    ({"want": ["Haldor within 2000 of start", "Haldor within 500 of The Elder"]}, 6),
    ({"want": "Burial Chambers within 750 count 16"}, 10),
    ({"want": "Tar Pit within 3100 count 4"}, 10),
    ({"preset": "big-group", "limit": 5}, 30),
    ({"preset": "taming", "limit": 5}, 30),
    ({"preset": "traders", "limit": 5}, 30),
)
PROGRAM = """
import json, sys, worldgen
asked = {"limit": None, "jobs": 1} | json.loads(sys.argv[1])
worldgen.search(**asked | {"max_seconds": 1.5})
result = worldgen.search(**asked)
print(result.scanned / result.seconds)
"""


def ratio(other_python: str, arguments: dict[str, object]) -> float:
    """Return one pair's ratio. It runs outside the checkout, which the other install must not import."""
    with tempfile.TemporaryDirectory() as folder:
        commands = ([python, "-c", PROGRAM, json.dumps(arguments)] for python in (sys.executable, other_python))
        processes = [subprocess.Popen(command, stdout=subprocess.PIPE, cwd=folder) for command in commands]
        ours, others = (float(process.communicate()[0]) for process in processes)
    return ours / others


if __name__ == "__main__":
    for asked, seconds in SEARCHES:
        starts = range(int(sys.argv[2]) if sys.argv[2:] else 3)
        ratios = [ratio(sys.argv[1], asked | {"max_seconds": seconds, "start": start}) for start in starts]
        print(f"{statistics.median(ratios):.2f} ({min(ratios):.2f} to {max(ratios):.2f})  {asked}", flush=True)
