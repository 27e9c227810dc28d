"""The types of a kernel's arguments as JSON, so that it can be compiled before anything calls it.

A scalar is its name, an array `dtype[axes]layout` with `!` if it is read-only, and a plain tuple a list. Named tuples
and records, which are long and recur, stand once in a table of definitions and are referred to by name.
"""

import pkgutil
import re
from typing import Any

import numba
import numpy as np
from numba import types
from numba.np.numpy_support import as_dtype

_ARRAY = re.compile(r"(.+)\[(\d)\]([CFA])(!?)")


def _defined(name: str, definition: Any, definitions: dict[str, Any]) -> str:
    """Return the name under which a definition stands. One name can have several, told apart by primes."""
    while definitions.setdefault(name, definition) != definition:
        name += "'"
    return name


def _fields(dtype: np.dtype[Any]) -> Any:
    if dtype.subdtype:
        return [_fields(dtype.subdtype[0]), list(dtype.shape)]
    if dtype.fields is None:
        return dtype.name
    listed = [[name, _fields(field[0]), field[1]] for name, field in dtype.fields.items()]
    return {"fields": listed, "size": dtype.itemsize, "aligned": dtype.isalignedstruct}


def _dtype(written: Any) -> np.dtype[Any]:
    if isinstance(written, dict):
        names, formats, offsets = zip(*written["fields"], strict=True)
        layout = {
            "names": names,
            "formats": list(map(_dtype, formats)),
            "offsets": offsets,
            "itemsize": written["size"],
        }
        return np.dtype(layout, align=written["aligned"])  # type: ignore[call-overload]
    return np.dtype((_dtype(written[0]), tuple(written[1]))) if isinstance(written, list) else np.dtype(written)


def describe(kind: Any, definitions: dict[str, Any]) -> Any:
    """Return one of numba's types as JSON, adding to the definitions."""
    if isinstance(kind, types.Array):
        return f"{describe(kind.dtype, definitions)}[{kind.ndim}]{kind.layout}{'' if kind.mutable else '!'}"
    if isinstance(kind, types.Record):
        return _defined(f"record of {next(iter(kind.fields))}", _fields(as_dtype(kind)), definitions)
    if not isinstance(kind, types.BaseTuple):
        return as_dtype(kind).name
    members = [describe(member, definitions) for member in kind]
    if not isinstance(kind, types.BaseNamedTuple):
        return members
    return _defined(f"{kind.instance_class.__module__}.{kind.instance_class.__name__}", members, definitions)


def revive(written: Any, definitions: dict[str, Any]) -> Any:
    """Return the type that `describe` wrote."""
    if isinstance(written, list):
        return types.BaseTuple.from_types([revive(member, definitions) for member in written])
    if array := _ARRAY.fullmatch(written):
        return types.Array(revive(array[1], definitions), int(array[2]), array[3], readonly=bool(array[4]))
    definition = definitions.get(written, written)
    if isinstance(definition, list):
        members = [revive(member, definitions) for member in definition]
        return types.BaseTuple.from_types(members, pkgutil.resolve_name(written.rstrip("'")))
    return numba.from_dtype(_dtype(definition))
