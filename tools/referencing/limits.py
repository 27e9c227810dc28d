"""The limits, from their constants. The comment beside a constant says what it limits."""

import itertools
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from referencing.markdown import table

_PACKAGE = Path(__file__).parents[2] / "worldgen"
# Limits that lie beside the code that checks them. All others are in `base/limits.py`, under their topic.
_ELSEWHERE = {
    "Spawns and stars": {"spawn/tally.py": "MAX_FILE_BYTES|MAX_COUNT"},
    "Seeds and searches": {
        "game/seeds.py": "MIN_SEED|MAX_SEED|MAX_TEXT_LENGTH",
        "seedsearch/query/query.py": "MAX_CONDITIONS",
        "seedsearch/query/grammar.py": "MAX_LENGTH",
        "seedsearch/query/seed_lists.py": "MAX_FILE_BYTES",
    },
    "Saves and backups": {
        "saves/metadata.py": "MAX_FILE_BYTES",
        "saves/map_cache.py": "_MAX_FILE_BYTES",
        "saves/locate.py": "_MAX_FOLDERS|_DEEPEST",
    },
    "Variant tables": {
        "game/tables/variant_file.py": "MAX_FILE_BYTES",
        "game/tables/variants.py": "MAX_VARIANTS",
        "game/tables/custom_entries.py": "MAX_ENTRIES|MAX_OBJECTS",
    },
}
_UNITS = {"M": (1, " m"), "PX": (1, " px"), "PCT": (1, " %"), "BYTES": (1_000_000, " MB")}  # By a name's last word.


class _Limit(NamedTuple):
    meaning: str
    number: str
    unit: str


def _limit(name: str, source: str) -> _Limit:
    found = re.search(rf"(?m)^{name} = (.+?)  # (.+)", source)
    assert found, f"the limit {name} is gone, or has no comment"
    divisor, unit = _UNITS.get(name.rpartition("_")[2], (1, ""))
    return _Limit(found[2], f"{eval(found[1]) / divisor:,.10g}", unit)


def _rows(limits: list[_Limit]) -> Iterator[tuple[str, str]]:
    """A minimum and the maximum after it have the same comment, and share a row."""
    for (meaning, unit), ends in itertools.groupby(limits, lambda limit: (limit.meaning, limit.unit)):
        yield meaning, " to ".join(end.number for end in ends) + unit


def limit_sections() -> Iterator[str]:
    """Yield a table for each topic."""
    topics = dict(re.findall(r"(?m)^# (.+)\n((?:.+\n)+)", (_PACKAGE / "base/limits.py").read_text(encoding="utf-8")))
    for topic in topics | _ELSEWHERE:
        block = topics.get(topic, "")
        limits = [_limit(name, block) for name in re.findall(r"(?m)^(?:MIN|MAX)_\w+", block)]
        for path, names in _ELSEWHERE.get(topic, {}).items():
            limits += [_limit(name, (_PACKAGE / path).read_text(encoding="utf-8")) for name in names.split("|")]
        yield table((topic, "Limit"), _rows(limits))
