"""Lists of seeds: one on each line of a file, a column of a spreadsheet, or the hits of a search."""

import os
import re
from collections.abc import Iterable
from pathlib import Path

from worldgen.base import files
from worldgen.base.errors import InputError
from worldgen.base.limits import MAX_LISTED_SEEDS
from worldgen.base.names import normalised, short_repr
from worldgen.base.table_reader import TOTAL_ROW, Column, Row, TableReader, read_table_text
from worldgen.base.warning_log import warn
from worldgen.game.seeds import Seed
from worldgen.seedsearch.search_file import distinct_seeds, is_search_file, saved_hits

MAX_FILE_BYTES = 20_000_000  # A file with a list of seeds.

_COLUMNS = dict.fromkeys(("seed", "seeds", "seedtext", "seedname", "worldseed"), "seed")
_COLUMNS |= dict.fromkeys(("seedint", "seedinteger", "int", "integer"), "integer") | {"worldgenversion": "version"}
_TEXT = re.compile(r"[A-Za-z0-9]{1,10}")  # What the game's dialog takes.
_INTEGER = re.compile(r"(-?[0-9]{1,10})([.,]00?)?")
_NOT_A_SEED = "is not one seed of 1 to 10 letters A-Z and digits; undo a spreadsheet's change, or list it by seed_int"
_REMARK_AT_END = re.compile(r'(?<=[\w"])( +#(?![,;\t|])|\t+# )[^"\n]*')


class _SeedReader(TableReader):
    def __init__(self, worldgen_version: int, plain_column: str) -> None:
        self.seeds: list[str | int] = []
        self._version, self._plain_column, self._words_above = str(worldgen_version), plain_column, 0

    def columns_of(self, cells: list[str]) -> tuple[Column, ...]:
        columns = tuple(
            _COLUMNS.get(normalised(cell).rstrip(":") if cell[:1].isalpha() else "", "_other") for cell in cells
        )
        return columns if "seed" in columns or "integer" in columns else ()

    def holds_data(self, row: Row) -> bool:
        text, integer = row.get("seed", ""), row.get("integer", "")
        return bool(_INTEGER.fullmatch(integer) or (_TEXT.fullmatch(text) and normalised(text) not in _COLUMNS))

    def add(self, cells: list[str]) -> None:
        line = self.delimiter.join(filter(None, cells))
        row = dict(zip(self.columns, cells, strict=False)) if self.has_heading else {self._plain_column: line}
        text, integer, version = (row.get(column, "") for column in ("seed", "integer", "version"))
        if not row:
            self._words_above += line.isalnum()
        elif self._words_above > (len(self.columns) > 1):  # A table may have one word as its title.
            raise InputError("what stands above the heading may be seeds; put # before a title")
        elif version and version.removesuffix(".0") != self._version:
            raise InputError(f"its world-gen version is {short_repr(version)}, but the search is for {self._version}")
        elif len(self.seeds) > MAX_LISTED_SEEDS:
            raise InputError(f"a list must have 1 to {MAX_LISTED_SEEDS:,} seeds, but this has more")
        elif not any(map(TOTAL_ROW.fullmatch, (cells[0], text))) or (text and integer):
            self.seeds.append(_seed(text, integer))
        elif text or integer:
            raise InputError("this looks like a row of totals; remove it, or give the world under seed_int")


def _seed(text: str, integer: str) -> str | int:
    if not integer:
        if not _TEXT.fullmatch(text):
            raise InputError(f"{short_repr(text)} {_NOT_A_SEED}" if text else "it has no seed")
        return text
    if not (digits := _INTEGER.fullmatch(integer.replace("−", "-"))):
        raise InputError(f"{short_repr(integer)} is not a seed integer; write it in plain digits")
    if Seed.of(text or int(digits[1])).value != int(digits[1]):
        raise InputError(
            f"the seed {short_repr(text)} does not give the integer {integer}; a spreadsheet may change either"
        )
    return text or int(digits[1])


def _read(path: files.PathLike, worldgen_version: int) -> list[str | int]:
    if is_search_file(Path(path)):
        return saved_hits(Path(path), worldgen_version)
    text = _REMARK_AT_END.sub("", read_table_text(path, MAX_FILE_BYTES))
    only_numbers = not re.search(r'(?m)^[^#\n]*?[^-−0-9\s",;|#]', text)
    has_integers = only_numbers and re.search(r'(?m)^[ "]*[-−][0-9]', text)
    reader = _SeedReader(worldgen_version, "integer" if has_integers else "seed")
    try:
        reader.read(text)
    except InputError as error:
        raise InputError(f"{path}, {error}") from None
    if only_numbers and reader.seeds:
        warn(
            "the list holds only numbers, some of them negative, so all are read as seed integers"
            if has_integers
            else "the seeds are read as texts, as the game reads them; for integers, head the list with seed_int"
        )
    return reader.seeds


def listed_seeds(given: Iterable[str | int] | files.PathLike, worldgen_version: int = 2) -> tuple[str | int, ...]:
    """Return the seeds of a file, or check some texts and integers. A world that is listed twice counts once."""
    return distinct_seeds(_read(given, worldgen_version) if isinstance(given, str | os.PathLike) else given)
