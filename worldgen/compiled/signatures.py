"""A kernel's declared types, and how it is called on every system: `int entry(int64 *arguments, int64 *results)`.

Each number takes a slot of 8 bytes. An array takes one for its address, and then one for the length of each axis.
A tuple takes the slots of its members. The entry returns 0 unless the kernel raised an exception.
"""

import ctypes
import functools
import hashlib
import struct
import typing
from collections.abc import Callable, Iterator, Sequence
from typing import Annotated, Any, NamedTuple, TypeAlias

import numpy as np

from worldgen.base.arrays import READ_ONLY

# ctypes releases the GIL during a call.
ENTRY = ctypes.CFUNCTYPE(ctypes.c_int32, ctypes.c_char_p, ctypes.c_char_p)
_SLOT_FORMATS = {int: "q", float: "d", bool: "?7x"}


class ArrayType(NamedTuple):
    """An aligned array in C order."""

    dtype: np.dtype[Any]
    axes: int
    is_written: bool

    def __str__(self) -> str:
        return f"a {'writable ' * self.is_written}{self.axes}-dimensional contiguous array of {self.dtype.descr}"


class TupleType(NamedTuple):
    members: tuple["Type", ...]
    named: Any = None  # The class of a named tuple.

    def __str__(self) -> str:
        return f"{getattr(self.named, '_fields', 'a tuple')} of ({', '.join(map(str, self.members))})"


Type: TypeAlias = ArrayType | TupleType | type


@functools.cache
def declared_type(annotation: Any) -> Type:
    """Return the type that an annotation declares. `base/arrays.py` has the annotations for arrays."""
    if annotation in _SLOT_FORMATS:
        return annotation
    if annotation is type(None) or typing.get_origin(annotation) is tuple:
        return TupleType(tuple(map(declared_type, typing.get_args(annotation))))
    if hasattr(annotation, "_fields"):
        return TupleType(_declared_types(annotation), annotation)
    if typing.get_origin(annotation) is not Annotated:
        raise TypeError(f"a kernel cannot take {annotation}")
    array, detail, *marks = typing.get_args(annotation)
    if isinstance(detail, np.dtype):
        return ArrayType(detail, 1, READ_ONLY not in marks)
    return ArrayType(np.dtype(*typing.get_args(typing.get_args(array)[1])), detail, READ_ONLY not in marks)


def _declared_types(owner: Any) -> tuple[Type, ...]:
    return tuple(map(declared_type, typing.get_type_hints(owner, include_extras=True).values()))


def _format(kind: Type) -> str:
    if isinstance(kind, TupleType):
        return "".join(map(_format, kind.members))
    return "Q" + "q" * kind.axes if isinstance(kind, ArrayType) else _SLOT_FORMATS[kind]


def _flatten(kinds: Sequence[Any], values: Sequence[Any], slots: list[Any]) -> None:
    """Append the slots of some values. Kernels check nothing, so an array must be exactly what they declare."""
    for kind, value in zip(kinds, values, strict=True):
        if type(kind) is ArrayType:
            dtype, axes, is_written = kind
            fits = isinstance(value, np.ndarray) and value.dtype == dtype and value.ndim == axes
            if not (fits and (flags := value.flags).c_contiguous and flags.aligned and flags.writeable >= is_written):
                raise TypeError(f"expected {kind}")
            slots += value.ctypes.data, *value.shape
        elif type(kind) is TupleType:
            if not isinstance(value, kind.named or tuple):
                raise TypeError(f"expected {kind}")
            _flatten(kind.members, value, slots)
        else:
            slots.append(value)


def _unflatten(kind: Type, slots: Iterator[Any]) -> Any:
    if not isinstance(kind, TupleType):
        return next(slots)
    members = [_unflatten(member, slots) for member in kind.members]
    return kind.named(*members) if kind.named else tuple(members) or None


class Signature:
    """A kernel's function and its types. Most kernels of a module are never called, so the types are read late."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self.function, self.name = function, f"{function.__module__}.{function.__name__}"

    @functools.cached_property
    def types(self) -> tuple[TupleType, Type]:
        """The types of the arguments, and that of the result: nothing, a number or a tuple of numbers."""
        *arguments, result = _declared_types(self.function)
        return TupleType(tuple(arguments)), result

    @functools.cached_property
    def symbol(self) -> str:
        """The name of its entry. Code that was built for other types has another name, and so is never called."""
        types = " ".join(map(str, self.types))
        return f"{self.name.replace('.', '_')}_{hashlib.sha256(types.encode()).hexdigest()[:8]}"

    @functools.cached_property
    def _layouts(self) -> list[struct.Struct]:
        return [struct.Struct("=" + _format(kind)) for kind in self.types]

    def call(self, entry: Callable[..., int], arguments: Sequence[Any]) -> Any:
        """Check the arguments, and return the kernel's result."""
        (argument_types, result_type), (packer, unpacker), slots = self.types, self._layouts, list[Any]()
        try:
            _flatten(argument_types.members, arguments, slots)
            packed = packer.pack(*slots)
        except (TypeError, ValueError, struct.error) as error:
            raise TypeError(f"wrong arguments for {self.name}: {error}") from None
        results = ctypes.create_string_buffer(unpacker.size)
        if entry(packed, results):
            raise RuntimeError(f"{self.name} raised an exception")
        return _unflatten(result_type, iter(unpacker.unpack(results)))
