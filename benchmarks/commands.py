"""Wall time and memory of whole processes, on all cores. Run it with the Python of an installed wheel."""

import tempfile

from timing import report, run_process

RUNS = 7

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as cache:
        report("the very first worldgen map", [run_process("map", "--seed", "a", WORLDGEN_CACHE_DIR=cache)[0]])
        runs = [run_process("map", "--seed-int", seed, WORLDGEN_CACHE_DIR=cache) for seed in range(RUNS)]
        report("worldgen map", (seconds for seconds, _ in runs))
        report("worldgen map, peak memory", (megabytes for _, megabytes in runs), "MB")
        report("worldgen --help", (run_process("--help")[0] for _ in range(RUNS)))
