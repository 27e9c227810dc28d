"""numpy arrays: their name in annotations, and arrays of records, which are how kernels get their tables."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any, TypeAlias, TypeVar

import numpy as np

_Element = TypeVar("_Element", bound=np.generic)
_Array = TypeVar("_Array")

Array: TypeAlias = np.ndarray[Any, Any]

# What a kernel can take: an array with so many axes, as in `Array2[np.float32]`, or `Annotated[Array, A_RECORD_TYPE]`.
Array1: TypeAlias = Annotated[np.ndarray[Any, np.dtype[_Element]], 1]
Array2: TypeAlias = Annotated[np.ndarray[Any, np.dtype[_Element]], 2]
Array3: TypeAlias = Annotated[np.ndarray[Any, np.dtype[_Element]], 3]
Array4: TypeAlias = Annotated[np.ndarray[Any, np.dtype[_Element]], 4]
READ_ONLY = "read-only"
ReadOnly: TypeAlias = Annotated[_Array, READ_ONLY]  # The kernel does not write to it, so it may be locked.


def record_type(**fields: Any) -> np.dtype[np.void]:
    """Return the type of a record. A field is given as a type, or as a type and a length."""
    forms = [(name, *form) if isinstance(form, tuple) else (name, form) for name, form in fields.items()]
    # In a browser, numpy would take `int` for 32 bits.
    return np.dtype([(name, np.int64 if kind is int else kind, *shape) for name, kind, *shape in forms], align=True)


def record_array(form: np.dtype[np.void], rows: Iterable[Mapping[str, Any]]) -> Array:
    """Return an array of records, each taken by field name from one of the rows."""
    return np.array([tuple(row[name] for name in form.names or ()) for row in rows], form)


def read_only(array: Array) -> Any:
    """Return an array locked against writing, or the scalar that a 0-dimensional one holds."""
    array = np.asarray(array)
    array.flags.writeable = False
    return array if array.ndim else array[()]


def indices_of(mask: Array) -> Array:
    """Return `np.flatnonzero` as int64, for a kernel. In a browser numpy's own integers have 32 bits."""
    return np.flatnonzero(mask).astype(np.int64, copy=False)
