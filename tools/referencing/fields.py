"""The fields of a record as its source declares them: name, type, and the comment beside or above each."""

import ast
import functools
import inspect
import itertools
import re
import sys
import typing
from typing import Any, NamedTuple

# These are plain tuples, so only their name in an annotation says what they hold.
_NAMED_TYPES = {"Position": typing.NewType("[x, z]", tuple), "Vector": typing.NewType("[x, y, z]", tuple)}


class Field(NamedTuple):
    name: str  # As in JSON.
    type: Any
    meaning: str


def _for_users(text: str, cls: type) -> str:
    """Write null for None, and the value for the name of a constant."""
    constants = vars(sys.modules[cls.__module__])
    text = re.sub(r"`([A-Z]+_[A-Z_]+)`", lambda found: f"{constants[found[1]]:,}", " ".join(text.split()))
    return re.sub(r"(^|\. )null", r"\1Null", re.sub(r"\bNone\b", "null", text))


@functools.cache
def _source(cls: type) -> tuple[list[str], ast.ClassDef]:
    text = inspect.getsource(sys.modules[cls.__module__])
    classes = {node.name: node for node in ast.parse(text).body if isinstance(node, ast.ClassDef)}
    return text.splitlines(), classes[cls.__name__]


def summary_of(cls: type) -> str:
    return _for_users(ast.get_docstring(_source(cls)[1]) or "", cls)


def own_fields(cls: type) -> list[Field]:
    """Return the fields that a Struct, a dataclass or a TypedDict declares, without those that it inherits."""
    lines, definition = _source(cls)
    renamed = dict(
        zip(getattr(cls, "__struct_fields__", ()), getattr(cls, "__struct_encode_fields__", ()), strict=True)
    )
    fields = []
    for node in definition.body:
        if isinstance(node, ast.AnnAssign) and not re.match("ClassVar|KW_ONLY", hint := ast.unparse(node.annotation)):
            above = itertools.takewhile(lambda line: line.startswith("    #"), reversed(lines[: node.lineno - 1]))
            comment = " ".join(line.partition("  # ")[2] for line in [*reversed(list(above)), lines[node.lineno - 1]])
            name, hint = ast.unparse(node.target), eval(hint, vars(sys.modules[cls.__module__]) | _NAMED_TYPES)
            fields.append(Field(renamed.get(name, name), hint, _for_users(comment, cls)))
    return fields


def bases_of(cls: type) -> list[type]:
    return [base for base in cls.__bases__ if base.__module__.startswith("worldgen.")]


def all_fields(cls: type) -> list[Field]:
    inherited = [field for base in bases_of(cls) for field in all_fields(base)]
    return list({field.name: field for field in inherited + own_fields(cls)}.values())
