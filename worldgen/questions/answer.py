"""`Answer`: a question's result, with the header and the warnings that every answer has."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import PurePath
from typing import Any, Generic, TypeVar

import msgspec
from msgspec import Struct

from worldgen.base.warning_log import with_warnings
from worldgen.context.context import Context, SaveFact
from worldgen.game.seeds import Seed

RequestT = TypeVar("RequestT", covariant=True)
ResultT = TypeVar("ResultT", covariant=True)
_Report = TypeVar("_Report")
_Details = TypeVar("_Details")


class SeedInfo(Struct, frozen=True):
    """What decides a world."""

    text: str  # The seed text.
    value: int = msgspec.field(name="int")  # The seed integer.
    worldgen_version: int = 2

    @classmethod
    def of(cls, seed: Seed) -> "SeedInfo":
        return cls(seed.text, seed.value, seed.worldgen_version)


class FogInfo(Struct, frozen=True):
    """Where a fog comes from, and what it leaves clear."""

    source: str  # `character`, `cartography tables`, `characters on this computer`, `generated zones` or `radius`.
    area_ha: float  # The area that is clear.
    share: float  # The share of the world that is clear.
    # x and z of the middle of the clear area, and how far that area extends. For the page.
    square: tuple[float, float, float]
    clear: str  # What is clear, in words.
    text: str  # What is clear and how much that is, in words.


class Header(Struct, frozen=True):
    """The fields with which every JSON document begins."""

    seed: SeedInfo | None  # None without a world.
    game_version: str
    changed_variant_table: bool  # Whether `--variant-table` changed the game's table.
    from_save: tuple[SaveFact, ...]  # What the answer takes from the save. All else is predicted.
    fog: FogInfo | None  # None without fog.


def _plain(value: Any) -> object:
    """A result that holds more than JSON can has a method `document`, which returns a record."""
    if hasattr(value, "document"):
        return value.document()
    return str(value) if isinstance(value, PurePath) else value.item()  # What remains are numpy's numbers.


def to_plain(value: object) -> Any:
    """Return a record as the dictionaries, lists, numbers and texts of JSON."""
    return msgspec.to_builtins(value, enc_hook=_plain, str_keys=True)


@dataclass(frozen=True)
class Answer(Generic[RequestT, ResultT]):
    """What `ask` returns."""

    context: Context
    request: RequestT
    result: ResultT
    header: Header
    warnings: tuple[str, ...]

    def document(self, more: Mapping[str, object] | None = None) -> dict[str, Any]:
        """Return the JSON document: the header, the result's fields, any `more`, and all warnings."""
        fields = to_plain(self.header) | (to_plain(self.result) or {}) | to_plain(more or {})
        return with_warnings(fields, self.warnings)


class Detailed(Generic[_Report, _Details]):
    """The `report` is the JSON. Pictures, files and Python callers also need the `details`."""

    def __init__(self, report: _Report, details: _Details) -> None:
        self.report, self.details = report, details

    def document(self) -> _Report:
        return self.report
