"""Compare the search's screen with whole worlds: `python benchmarks/recall.py [SEEDS]`. Exits with 1 on a fault."""

import sys
from collections import Counter
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1] / "tests" / "helpers"))

from screen_check import conditions, holds, passes, same_sectors, seeds_of_one_class

from worldgen import World

CLASSES = 20

if __name__ == "__main__":
    per_class = (int(sys.argv[1]) if len(sys.argv) > 1 else 2000) // CLASSES
    true_hits, found, faults = Counter(), Counter(), 0
    for start in range(CLASSES):
        for seed in seeds_of_one_class(start * 1_000_003, per_class):
            world = World(seed, 1 if start % 4 == 3 else 2)
            faults += not same_sectors(world)
            for group, text in conditions():
                if group == "land and area" and seed % 4:  # These take most of the time.
                    continue
                wanted = holds(world, text)  # The world is a hit of --want if so, and else of --avoid.
                true_hits.update([(group, wanted), (text, wanted)])
                found.update([(group, wanted), (text, wanted)] * passes(world, text, wanted))
                faults += not passes(world, text, wanted, exhaustive=True)
    for group, wanted in sorted(key for key in true_hits if not any(map(str.isdigit, key[0]))):
        hits = true_hits[group, wanted]
        print(
            f"{group:14} {'--want' if wanted else '--avoid':8} {found[group, wanted] / hits:7.2%} of {hits:,} true hits"
        )
    recall, (text, wanted) = min((found[key] / hits, key) for key, hits in true_hits.items() if hits >= 50)
    print(f"lowest: {recall:.1%} for {'--want' if wanted else '--avoid'} {text!r}")
    print(f"{per_class * CLASSES:,} seeds; {faults} wrong sectors or hits missed by --exhaustive")
    sys.exit(bool(faults))
