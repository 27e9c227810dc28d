"""The page of JSON fields: each record once, from the types of the answers."""

import dataclasses
import enum
import types
import typing
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

import msgspec
from answer_types import records_of

from referencing.fields import all_fields, bases_of, own_fields, summary_of
from referencing.markdown import code_list, table

PAGE = "reference-json.md"
_SIMPLE = {
    str: "text",
    Path: "path",
    int: "integer",
    float: "number",
    bool: "boolean",
    types.NoneType: "null",
    msgspec.UnsetType: "absent",
}


def link(record: type, page: str = "") -> str:
    return f"[{record.__name__}]({page}#{record.__name__.lower()})"


def _is_record(hint: Any) -> bool:
    is_struct = isinstance(hint, type) and issubclass(hint, msgspec.Struct)
    return is_struct or dataclasses.is_dataclass(hint) or typing.is_typeddict(hint)


def _member_in_words(hint: Any) -> str:
    origin, arguments = typing.get_origin(hint), typing.get_args(hint)
    if _is_record(hint):
        return link(hint)
    if isinstance(hint, typing.NewType):
        return hint.__name__
    if origin is None:
        return "text" if issubclass(hint, enum.Enum) else _SIMPLE[hint]
    if origin is typing.Literal:
        return code_list(arguments)
    if origin is typing.NotRequired:
        return f"{type_in_words(arguments[0])} or absent"
    if issubclass(origin, Mapping):
        return f"{{name: {type_in_words(arguments[1])}}}"
    if origin is tuple and ... not in arguments:
        return f"[{', '.join(map(type_in_words, arguments))}]"
    return f"list of {type_in_words(arguments[0])}"


def type_in_words(hint: Any) -> str:
    return " or ".join(dict.fromkeys(map(_member_in_words, records_of(hint))))


def _records_in(hints: Iterable[Any]) -> Iterator[type]:
    """Yield the records that some types hold at any depth, each before those that it holds."""
    for member in (member for hint in hints for member in records_of(hint)):
        if _is_record(member):
            yield member
            yield from _records_in(field.type for field in all_fields(member))
        else:
            yield from _records_in(typing.get_args(member))


def _section(record: type, listed: list[type]) -> Iterator[str]:
    """A base that has a section is linked. The fields of any other base are listed in place."""
    linked = [base for base in bases_of(record) if base in listed]
    inherited = [field for base in bases_of(record) if base not in listed for field in all_fields(base)]
    fields = {field.name: field for field in inherited + own_fields(record)}.values()
    names = defaultdict[tuple[str, str], list[str]](list)  # Fields of one type and one meaning share a row.
    for field in fields:
        names[type_in_words(field.type), field.meaning].append(field.name)
    rows = [(code_list(alike), kind, meaning) for (kind, meaning), alike in names.items() if meaning]
    plain = "; ".join(f"{code_list(alike)} ({kind})" for (kind, meaning), alike in names.items() if not meaning)
    yield f"## {record.__name__}"
    yield f"{summary_of(record)} {' '.join(f'It has the fields of {link(base)}.' for base in linked)}".strip()
    if rows:
        yield table(("Field", "Type", "Meaning"), rows)
    if plain:
        yield f"{'Also' if rows or linked else 'Fields'}: {plain}."


def record_sections(roots: Iterable[type]) -> Iterator[str]:
    """Yield the paragraphs that describe some records and all that they hold."""
    used = list(dict.fromkeys(_records_in(roots)))
    ancestors = Counter(
        base for record in used for base in record.__mro__[1:] if base.__module__.startswith("worldgen")
    )
    listed = list(dict.fromkeys(it for record in used for it in record.__mro__ if it in used or ancestors[it] > 1))
    assert len({record.__name__ for record in listed}) == len(listed), "two records have one name, and so one anchor"
    for record in listed:
        yield from _section(record, listed)
