"""Lists of seeds: one on each line of a file, or a column of a spreadsheet."""

import csv
import logging
import os
import re
from collections.abc import Iterable, Iterator
from itertools import islice

from worldgen.base import files
from worldgen.base.errors import InputError
from worldgen.base.limits import MAX_LISTED_SEEDS
from worldgen.base.names import fold, quote
from worldgen.base.text import read_text
from worldgen.game.seeds import Seed, seed_to_int

MAX_FILE_BYTES = 20_000_000
MAX_TEXT_LENGTH = 64  # The game's dialog stops at 10.

_DELIMITERS = ",;\t|"
_TEXT_HEADINGS = {"seed", "seeds", "seedtext", "seedname", "worldseed"}
_INTEGER_HEADINGS = {"seedint", "seedinteger", "int", "integer"}
_HEAD_LINES = 30  # A heading is among these.
_INTEGER = re.compile(r"-?[0-9]{1,10}")
_log = logging.getLogger("worldgen")

_Line = tuple[int, str]


def _cells(line: _Line, delimiter: str) -> list[str]:
    try:
        cells = next(csv.reader([line[1]], delimiter=delimiter, skipinitialspace=delimiter != "\t", strict=True))
    except csv.Error:
        cells = [line[1]]
    return [cell.strip() for cell in cells]


def _text(cell: str) -> str:
    if re.fullmatch(r"[-−][0-9]+", cell):
        raise InputError(f"{cell} looks like a seed integer; put integers under the heading seed_int")
    if re.fullmatch(r"[-0-9.,]*[.,][0-9]+([eE][-+]?[0-9]+)?", cell):
        raise InputError(f"{quote(cell)} looks like a seed that a spreadsheet has turned into a number")
    if re.search(r"""[\s,;|:"'#]""", cell) or not cell.isprintable() or not any(map(str.isalnum, cell)):
        raise InputError(f"{quote(cell)} is not one seed; put # before a remark, and a heading seed above a column")
    return cell


def _integer(cell: str) -> int:
    digits = re.sub(r"[.,]0$", "", cell.replace("−", "-"))
    if not _INTEGER.fullmatch(digits):
        raise InputError(f"{quote(cell)} is not a seed integer; write it in plain digits")
    return int(digits)


def _seed_in_row(text: str, integer: str) -> str | int:
    if text and integer and seed_to_int(text) != _integer(integer):
        raise InputError(
            f"the seed {quote(text)} does not give the integer {integer}; a spreadsheet may have changed one"
        )
    if not (text or integer):
        raise InputError("it has no seed")
    return text if text and integer else _text(text) if text else _integer(integer)


def _rows(lines: list[_Line], worldgen_version: int) -> Iterator[tuple[int, str, str]]:
    """Yield each line's number, its seed text and its seed integer, either of which may be empty."""
    for position, heading in enumerate(lines[:_HEAD_LINES]):
        delimiter = max(_DELIMITERS, key=heading[1].count)
        headings = [fold(cell).rstrip(":") for cell in _cells(heading, delimiter)]
        columns = [
            [at for at, name in enumerate(headings) if name in own] for own in (_TEXT_HEADINGS, _INTEGER_HEADINGS)
        ]
        if any(columns):
            if max(map(len, columns)) > 1:
                raise InputError(f"line {heading[0]}: two columns are headed as seeds")
            if sum(text.strip().isalnum() for _, text in lines[:position]) > (len(headings) > 1):  # A table has titles.
                raise InputError(
                    f"line {heading[0]}: what stands above this heading may be seeds; put # before a title"
                )
            for line in lines[position + 1 :]:
                cells = _cells(line, delimiter)
                if any(cells[len(headings) :]):
                    raise InputError(f"line {line[0]}: it has more cells than the heading")
                text, integer = ("".join(cells[at] for at in own if at < len(cells)) for own in columns)
                if line[1] == heading[1]:
                    continue
                version = dict(zip(headings, cells, strict=False)).get("worldgenversion")
                if version and version.removesuffix(".0") != str(worldgen_version):
                    searched = f"but the search is for {worldgen_version}"
                    raise InputError(f"line {line[0]}: its world-gen version is {quote(version)}, {searched}")
                yield line[0], text, integer
            return
    plain = [(number, text.strip(f' "{_DELIMITERS}')) for number, text in lines]
    if all(_INTEGER.fullmatch(text) for _, text in plain):
        if any(text.startswith("-") for _, text in plain):
            _log.warning("the list holds only numbers, some of them negative, so all are read as seed integers")
            yield from ((number, "", text) for number, text in plain)
            return
        _log.warning("the seeds are read as texts, as the game reads them; for integers, head the list with seed_int")
    yield from ((number, text, "") for number, text in plain)


def _read(path: files.PathLike, worldgen_version: int) -> Iterator[str | int]:
    numbered = enumerate(read_text(path, MAX_FILE_BYTES).split("\n"), 1)
    lines = [
        (number, re.sub(r'\s+#[^"]*$', "", text))
        for number, text in numbered
        if text.strip(f' "{_DELIMITERS}')[:1] not in ("", "#")
    ]
    try:
        for number, text, integer in _rows(lines, worldgen_version):
            try:
                yield _checked(_seed_in_row(text, integer)).given
            except InputError as error:
                raise InputError(f"line {number}: {error}") from None
    except InputError as error:
        raise InputError(f"{path}, {error}") from None


def _checked(seed: str | int) -> Seed:
    if isinstance(seed, str) and len(seed) > MAX_TEXT_LENGTH:
        raise InputError(f"a listed seed has at most {MAX_TEXT_LENGTH} characters, unlike {quote(seed)}")
    return Seed.of(seed)


def listed_seeds(given: Iterable[str | int] | files.PathLike, worldgen_version: int = 2) -> tuple[str | int, ...]:
    """Return the seeds of a file, or check some texts and integers. A world that is listed twice counts once."""
    seeds = list(
        islice(_read(given, worldgen_version) if isinstance(given, str | os.PathLike) else given, MAX_LISTED_SEEDS + 1)
    )
    if not 0 < len(seeds) <= MAX_LISTED_SEEDS:
        raise InputError(
            f"a list must have 1 to {MAX_LISTED_SEEDS:,} seeds, but this has {'more' if seeds else 'none'}"
        )
    by_value: dict[int, str | int] = {}
    for seed in map(_checked, seeds):
        by_value.setdefault(seed.value, seed.given)
    return tuple(by_value.values())
