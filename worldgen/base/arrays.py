"""numpy arrays: their name in annotations, and arrays of records, which are how kernels get their tables."""

from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

import numpy as np

Array: TypeAlias = np.ndarray[Any, Any]


def record_type(**fields: Any) -> np.dtype[np.void]:
    """Return the type of a record. A field is given as a type, or as a type and a length."""
    forms = [(name, *form) if isinstance(form, tuple) else (name, form) for name, form in fields.items()]
    return np.dtype(forms, align=True)


def record_array(form: np.dtype[np.void], rows: Iterable[Mapping[str, Any]]) -> Array:
    """Return an array of records, each taken by field name from one of the rows."""
    return np.array([tuple(row[name] for name in form.names or ()) for row in rows], form)


def read_only(array: Array) -> Any:
    """Return an array locked against writing, or the scalar that a 0-dimensional one holds."""
    array = np.asarray(array)
    array.flags.writeable = False
    return array if array.ndim else array[()]
