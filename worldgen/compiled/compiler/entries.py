"""A kernel's entry, which reads its arguments from slots and writes its result to slots (see `signatures`)."""

import functools
import itertools
import pkgutil
import sys
from collections.abc import Iterator
from typing import Any

import numba
from llvmlite import ir
from numba import types
from numba.core.registry import cpu_target
from numba.np.arrayobj import populate_array

from worldgen.base.errors import KernelError
from worldgen.compiled import loading, sources
from worldgen.compiled.compiler.functions import dispatcher_of, only_lower
from worldgen.compiled.signatures import ArrayType, Signature, TupleType, Type

_SLOT, _STATUS = ir.IntType(64), ir.IntType(32)
_NUMBERS = {int: types.int64, float: types.float64, bool: types.boolean}
_context = cpu_target.target_context


def _numba_type(kind: Type) -> Any:
    if isinstance(kind, ArrayType):
        return types.Array(numba.from_dtype(kind.dtype), kind.axes, "C", readonly=not kind.is_written)
    if isinstance(kind, TupleType):
        members = [_numba_type(member) for member in kind.members]
        return types.BaseTuple.from_types(members, kind.named) if members else types.none
    return _NUMBERS[kind]


def _slots(builder: Any, first: Any) -> Iterator[Any]:
    return (builder.gep(first, [_SLOT(number)]) for number in itertools.count())


def _read(builder: Any, kind: Any, slots: Iterator[Any]) -> Any:
    if isinstance(kind, types.BaseTuple):
        return _context.make_tuple(builder, kind, [_read(builder, member, slots) for member in kind])
    if not isinstance(kind, types.Array):
        stored = _context.get_data_type(kind).as_pointer()
        return _context.unpack_value(builder, kind, builder.bitcast(next(slots), stored))
    array = _context.make_array(kind)(_context, builder)
    data = builder.load(builder.bitcast(next(slots), array.data.type.as_pointer()))
    shape = [builder.load(next(slots)) for _ in range(kind.ndim)]
    item_bytes = _SLOT(_context.get_abi_sizeof(_context.get_data_type(kind.dtype)))
    strides = list(itertools.accumulate(shape[:0:-1], builder.mul, initial=item_bytes))[::-1]
    return populate_array(array, data, shape, strides, item_bytes, meminfo=None)._getvalue()


def _write(builder: Any, kind: Any, value: Any, slots: Iterator[Any]) -> None:
    if isinstance(kind, types.BaseTuple):
        for number, member in enumerate(kind):
            _write(builder, member, builder.extract_value(value, number), slots)
    elif kind != types.none:
        stored = _context.get_data_type(kind).as_pointer()
        _context.pack_value(builder, kind, value, builder.bitcast(next(slots), stored))


def _module_of(signature: Signature) -> Any:
    arguments, result = [_numba_type(kind) for kind in signature.types[0].members], _numba_type(signature.types[1])
    dispatcher = dispatcher_of(signature.function, is_inlined=False)
    dispatcher.compile(result(*arguments))
    (lowered,) = dispatcher.overloads.values()

    module = _context.create_module(signature.symbol)
    entry = ir.Function(module, ir.FunctionType(_STATUS, [_SLOT.as_pointer()] * 2), signature.symbol)
    builder = ir.IRBuilder(entry.append_basic_block())
    slots = _slots(builder, entry.args[0])
    values = [_read(builder, kind, slots) for kind in arguments]
    status, value = _context.call_internal_no_propagate(builder, lowered.fndesc, lowered.signature, values)
    _write(builder, result, value, _slots(builder, entry.args[1]))
    builder.ret(builder.zext(status.is_error, _STATUS))

    library = _context.codegen().create_library(signature.symbol)
    library.add_ir_module(module)
    library.add_linking_library(lowered.library)
    return library.linked()


@functools.cache
def _check_sources(key: str, modules_imported: int) -> None:
    """Refuse sources other than the caller's. Only an import reads them, so a check holds until the next one."""
    if sources.kernel_key(sources.read()) != key:
        raise KernelError(loading.CHANGED)


def bitcode_of(kernel: str, key: str) -> tuple[bytes, str]:
    """Return a kernel with all that it calls, as LLVM bitcode, and its entry's name."""
    only_lower()
    if kernel not in loading.declared:
        pkgutil.resolve_name(kernel)
    _check_sources(key, len(sys.modules))
    return _module_of(loading.declared[kernel]).as_bitcode(), loading.declared[kernel].symbol
