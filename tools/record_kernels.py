"""Record which kernels each use of the program calls: `python tools/record_kernels.py`.

Run it after adding a kernel or changing the types of one's arguments. It rewrites `worldgen/compiled/kernel_uses.json`.
"""

import contextlib
import io
import json
import multiprocessing
import os
import pkgutil
import shlex
import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path

from worldgen.cli import run
from worldgen.compiled import ahead, results, sources
from worldgen.compiled.dependencies import kernel_keys
from worldgen.compiled.signatures import describe

SEED = "--seed Yggdrasil"
# A use is a command, some options, or both. Each has the command lines that stand for it.
EXAMPLES = {
    "map": [f"map {SEED} --size 256"],
    "serve": [f"map {SEED} --size 256", f"variants {SEED}"],
    "share": [f"share {SEED} --fog 300"],
    "variants": [f"variants {SEED}"],
    "at": [f"at {SEED} 0 0"],
    "locations": [f"locations {SEED}"],
    "find": [f"find silver {SEED}"],
    "route": [f"route Bonemass {SEED}"],
    "sites": [f"sites {SEED}"],
    "hunt": [f"hunt wolf {SEED}"],
    "spawns": [f"spawns {SEED} 0 0 --days 1"],
    "stars": ["stars --samples 1000"],
    "vegetation": [f"vegetation {SEED} 0 0"],
    "search": ["search --want 'Fortress Mountain within 2500' --limit 1"],
    "search --preset": ["search --preset gentle-start --limit 1", "search --preset taming --limit 1"],
    "compare": ["compare Yggdrasil a"],
    "survey": ["survey --seeds 2"],
    "save": ["save --world Village"],
    "verify": ["verify --world Village"],
    "export": [f"export {SEED}"],
    "stability": ["stability example"],
    "stability --repair": ["stability example --repair mended.blueprint"],
    "stability --base": ["stability --world Village --base -306 312"],
    "fire": ["fire example --fire-hazards --runs 10"],
    "selftest": ["selftest"],
    "--draw": [f"map {SEED} --size 256"],
}
_LEAST_WEIGHT = 10  # For reading and typing even the smallest kernel, in the unit of a kilobyte of machine code.


def _calls_of(lines: list[str]) -> list[tuple[str, tuple, int]]:
    """Run some commands, in a process that has run none. Return each kernel's name, signature and weight."""
    sys.path.append(str(Path(__file__).parents[1] / "tests" / "helpers"))
    results.recall = lambda _: None  # A kept result would hide the kernels that a new world needs.
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder), contextlib.redirect_stdout(io.StringIO()):
        for line in lines:
            if "--world" in line:
                from save_writer import village

                village().write(Path(folder), name="Village")
                line += " --save-dir ."
            if run(shlex.split(line)) > 1:
                raise RuntimeError(f"worldgen {line} failed")
    calls = []
    for name in sorted(kernel_keys(sources.installed())):
        for signature in pkgutil.resolve_name(name).signatures:
            calls.append((name, signature, _LEAST_WEIGHT + _kilobytes(name)))
    return calls


def _kilobytes(name: str) -> int:
    from worldgen.compiled import cache

    return max(file.stat().st_size for file in cache._folders()[name].glob("*.nbc")) // 1000  # noqa: SLF001


def calls_by_use(uses: list[str]) -> dict[str, list[tuple[str, tuple, int]]]:
    """Return the calls of some uses."""
    with multiprocessing.get_context("spawn").Pool(os.cpu_count(), maxtasksperchild=1) as pool:
        return dict(zip(uses, pool.map(_calls_of, [EXAMPLES[use] for use in uses], chunksize=1), strict=True))


def main() -> None:
    """Write the record, with a line for each entry."""
    definitions, kernels, uses = {}, [], {}
    for use, calls in calls_by_use(list(EXAMPLES)).items():
        for name, signature, weight in calls:
            listed = {"name": name, "weight": weight, "arguments": [describe(kind, definitions) for kind in signature]}
            known = [(own["name"], own["arguments"]) for own in kernels]
            if (name, listed["arguments"]) not in known:
                kernels.append(listed)
                known.append((name, listed["arguments"]))
            uses.setdefault(use, []).append(known.index((name, listed["arguments"])))

    def block(entries: Iterable[str]) -> str:
        return "\n  " + ",\n  ".join(entries) + "\n "

    def members(table: dict) -> str:
        return "{" + block(f"{json.dumps(key)}: {json.dumps(value)}" for key, value in table.items()) + "}"

    parts = f'"uses": {members(uses)}', f'"kernels": [{block(map(json.dumps, kernels))}]'
    text = ",\n ".join([*parts, f'"definitions": {members(definitions)}'])
    ahead.RECORD.write_text("{\n " + text + "\n}\n", encoding="utf-8")


if __name__ == "__main__":
    main()
