"""Compare a search with whole worlds: `python benchmarks/recall.py [SEEDS] [variants]`. Exits with 1 on a fault.

With `variants` it takes every variant and biome by its distance, and otherwise the rest of the grammar.
"""

import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1] / "tests" / "helpers"))

from screen_check import FURTHER_CONDITIONS, conditions, holds, is_found, same_sectors, seeds_of_one_class

from worldgen import World
from worldgen.compiled.threads import one_thread

CLASSES = 20
PER_CLASS = (int(sys.argv[1]) if len(sys.argv) > 1 else 1000) // CLASSES
FURTHER = [(kind, text) for kind, texts in FURTHER_CONDITIONS.items() for text in texts]
ASKED = list(conditions()) if "variants" in sys.argv else FURTHER


def try_class(number: int) -> tuple[Counter, Counter, int]:
    """Return the true hits and the found ones, by kind and by condition, and the number of faults."""
    true_hits, found, faults = Counter(), Counter(), 0
    for seed in seeds_of_one_class(number * 1_000_003, PER_CLASS):
        with one_thread():
            world = World(seed, 1 if number % 4 == 3 else 2)
            faults += not same_sectors(world)
            for kind, text in ASKED:
                wanted = holds(world, text)  # The world is a hit of --want if so, and else of --avoid.
                true_hits.update([(kind, wanted), (text, wanted)])
                found.update([(kind, wanted), (text, wanted)] * is_found(world, text, wanted))
                faults += not is_found(world, text, wanted, exhaustive=True)
    return true_hits, found, faults


if __name__ == "__main__":
    with ProcessPoolExecutor() as pool:
        by_class = list(pool.map(try_class, range(CLASSES)))
    true_hits, found = (sum((counts[part] for counts in by_class), Counter()) for part in (0, 1))
    for name in [*dict.fromkeys(kind for kind, _ in ASKED), *(text for _, text in ASKED)]:
        shares = (
            f"{found[name, w] / max(true_hits[name, w], 1):7.2%} of {true_hits[name, w]:6,}" for w in (True, False)
        )
        print("{:62} --want {}   --avoid {}".format(name, *shares))
    faults = sum(counts[2] for counts in by_class)
    print(f"{PER_CLASS * CLASSES:,} seeds; {faults} wrong sectors or hits missed by --exhaustive")
    sys.exit(bool(faults))
