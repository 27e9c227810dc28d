"""The operators and functions of `lanes`, as LLVM instructions.

An intrinsic maps the types of its arguments to its signature and to a function that writes its code.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.imputils import RefType, iternext_impl
from numba.core.registry import cpu_target
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

from worldgen.compiled.lanes import WIDTH

_I32 = ir.IntType(32)


class _Lanes(types.Type):  # type: ignore[misc]
    def __init__(self, dtype: Any) -> None:
        self.dtype = dtype
        super().__init__(f"lanes({dtype})")


@register_model(_Lanes)
class _LanesModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, lanes: _Lanes) -> None:
        super().__init__(manager, lanes, ir.VectorType(manager.lookup(lanes.dtype).get_value_type(), WIDTH))


_FLOATS, _SINGLES, _INTS, _MASK = map(_Lanes, (types.float64, types.float32, types.int32, types.boolean))


def _lanes_for(dtype: Any) -> _Lanes:
    """Return the lanes that hold scalars of a type."""
    return _FLOATS if isinstance(dtype, types.Float) else _MASK if isinstance(dtype, types.Boolean) else _INTS


def _common(*operands: Any) -> Any:
    """Return the one lanes type among the operands, or None if there is none or they do not mix."""
    lanes = {operand for operand in operands if isinstance(operand, _Lanes)}
    if len(lanes) != 1 or not all(isinstance(o, _Lanes | types.Number | types.Boolean) for o in operands):
        return None
    result = lanes.pop()
    return None if result == _INTS and any(isinstance(o, types.Float) for o in operands) else result


def _spread(context: Any, builder: Any, value: Any, source: Any, target: Any) -> Any:
    """Convert a scalar to `target`, repeating it if that is lanes. Lanes pass through."""
    if isinstance(source, _Lanes) or not isinstance(target, _Lanes):
        return context.cast(builder, value, source, target)
    empty = ir.Constant(context.get_value_type(target), ir.Undefined)
    first = builder.insert_element(empty, context.cast(builder, value, source, target.dtype), _I32(0))
    return builder.shuffle_vector(first, empty, ir.Constant(ir.VectorType(_I32, WIDTH), None))


def _retyped(value: Any, element: Any) -> Any:
    return ir.VectorType(element, WIDTH) if isinstance(value.type, ir.VectorType) else element


def _suffix(kind: Any) -> str:
    return f"v{WIDTH}{kind.element.intrinsic_name}" if isinstance(kind, ir.VectorType) else str(kind.intrinsic_name)


def _call(builder: Any, name: str, result: Any, *arguments: Any) -> Any:
    signature = ir.FunctionType(result, [argument.type for argument in arguments])
    return builder.call(cgutils.get_or_insert_function(builder.module, signature, name), arguments)


def _math(builder: Any, name: str, value: Any) -> Any:
    return _call(builder, f"llvm.{name}.{_suffix(value.type)}", value.type, value)


def _define_binary(function: Any, on_floats: str, on_ints: str, *, compares: bool = False) -> None:
    def typer(left: Any, right: Any) -> Any:
        lanes = _common(left, right)
        return _MASK if lanes and compares else lanes

    def lower(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        lanes = _common(*signature.args)
        operands = [_spread(context, builder, *pair, lanes) for pair in zip(arguments, signature.args, strict=True)]
        floating = isinstance(lanes.dtype, types.Float)
        if compares:
            return (builder.fcmp_ordered if floating else builder.icmp_signed)(on_floats, *operands)
        return getattr(builder, on_floats if floating else on_ints)(*operands)

    type_callable(function)(lambda context: typer)
    for other in (_Lanes, types.Number, types.Boolean):
        lower_builtin(function, _Lanes, other)(lower)
        if other is not _Lanes:
            lower_builtin(function, other, _Lanes)(lower)


def _define_unary(function: Any, emit: Callable[[Any, Any], Any]) -> None:
    type_callable(function)(lambda context: lambda value: value if isinstance(value, _Lanes) else None)
    lower_builtin(function, _Lanes)(lambda context, builder, signature, arguments: emit(builder, *arguments))


for _name, _on_floats, _on_ints in (
    ("add", "fadd", "add"),
    ("sub", "fsub", "sub"),
    ("mul", "fmul", "mul"),
    ("truediv", "fdiv", ""),
    ("and", "", "and_"),
    ("or", "", "or_"),
    ("xor", "", "xor"),
    ("lshift", "", "shl"),
    ("rshift", "", "ashr"),
):
    _define_binary(getattr(operator, f"__{_name}__"), _on_floats, _on_ints)
    _define_binary(getattr(operator, f"__i{_name}__"), _on_floats, _on_ints)
for _name, _symbol in (("lt", "<"), ("le", "<="), ("gt", ">"), ("ge", ">="), ("eq", "=="), ("ne", "!=")):
    _define_binary(getattr(operator, _name), _symbol, _symbol, compares=True)
_define_unary(abs, lambda builder, value: _math(builder, "fabs", value))
_define_unary(operator.invert, lambda builder, value: builder.xor(value, ir.Constant(value.type, -1)))

type_callable(operator.getitem)(lambda context: lambda lanes, lane: lanes.dtype if isinstance(lanes, _Lanes) else None)
lower_builtin(operator.getitem, _Lanes, types.Integer)(lambda c, builder, s, args: builder.extract_element(*args))


def _like(value: Any, lanes: _Lanes) -> Any:
    """Return `lanes` if the value is lanes, else their scalar type."""
    return lanes if isinstance(value, _Lanes) else lanes.dtype


def _elementwise(value: Any, source: _Lanes, result: _Lanes, emit: Callable[[Any, Any], Any]) -> Any:
    signature = _like(value, result)(_like(value, source))
    return signature, lambda context, builder, _, arguments: emit(builder, *arguments)


@intrinsic
def f32(typing: Any, value: Any) -> Any:
    """Round float64 to the nearest float32 and widen it again. `f32(0.1)` is the game's `0.1f`."""
    return _elementwise(
        value, _FLOATS, _FLOATS, lambda b, v: b.fpext(b.fptrunc(v, _retyped(v, ir.FloatType())), v.type)
    )


@intrinsic
def narrow(typing: Any, value: Any) -> Any:
    """Convert float64 to float32."""
    return _elementwise(value, _FLOATS, _SINGLES, lambda b, v: b.fptrunc(v, _retyped(v, ir.FloatType())))


@intrinsic
def widen(typing: Any, value: Any) -> Any:
    """Convert float32 or integers to float64."""
    convert = "fpext" if getattr(value, "dtype", value) == types.float32 else "sitofp"
    signature = _like(value, _FLOATS)(value)
    return signature, lambda c, builder, s, args: getattr(builder, convert)(*args, c.get_value_type(s.return_type))


@intrinsic
def as_singles(typing: Any, value: Any) -> Any:
    """Convert integers to float32."""
    return _elementwise(value, _INTS, _SINGLES, lambda b, v: b.sitofp(v, _retyped(v, ir.FloatType())))


@intrinsic
def from_bits(typing: Any, value: Any) -> Any:
    """Return the float32 numbers that have the bits of some integers."""
    return _elementwise(value, _INTS, _SINGLES, lambda b, v: b.bitcast(v, _retyped(v, ir.FloatType())))


@intrinsic
def truncate(typing: Any, value: Any) -> Any:
    """Cut floats toward zero, to int32. They must fit."""
    return _like(value, _INTS)(value), lambda c, builder, s, args: builder.fptosi(*args, _retyped(args[0], _I32))


def _math_intrinsic(name: str) -> Any:
    def typer(typing: Any, value: Any) -> Any:
        return value(value), lambda context, builder, signature, arguments: _math(builder, name, *arguments)

    typer.__name__ = name
    return intrinsic(typer)


sqrt, floor, ceil = map(_math_intrinsic, ("sqrt", "floor", "ceil"))


@intrinsic
def splat(typing: Any, value: Any) -> Any:
    """Repeat a scalar in every lane."""
    lanes = _lanes_for(value)
    return lanes(value), lambda context, builder, _, arguments: _spread(context, builder, arguments[0], value, lanes)


@intrinsic
def lane_numbers(typing: Any) -> Any:
    """Return 0, 1, ... 15."""
    return _INTS(), lambda *_: ir.Constant(ir.VectorType(_I32, WIDTH), [_I32(lane) for lane in range(WIDTH)])


@intrinsic
def where(typing: Any, condition: Any, if_true: Any, if_false: Any) -> Any:
    """Choose between two values, lane by lane."""
    if isinstance(if_true, _Lanes) or isinstance(if_false, _Lanes):
        result = _common(if_true, if_false)
    else:
        result = typing.unify_types(types.unliteral(if_true), types.unliteral(if_false))
        result = _lanes_for(result) if isinstance(condition, _Lanes) else result

    def lower(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        first = _spread(context, builder, arguments[1], if_true, result)
        return builder.select(arguments[0], first, _spread(context, builder, arguments[2], if_false, result))

    return result(condition, if_true, if_false), lower


@intrinsic
def with_lane(typing: Any, lanes: Any, lane: Any, value: Any) -> Any:
    """Return the lanes with one of them replaced."""
    return lanes(lanes, types.intp, lanes.dtype), lambda c, b, s, args: b.insert_element(args[0], args[2], args[1])


@intrinsic
def largest(typing: Any, lanes: Any) -> Any:
    """Return the largest of lanes that are not negative."""

    def lower(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        # Floats that are not negative sort as their bits do, and the largest integer is quicker to find.
        as_integers = builder.bitcast(arguments[0], ir.VectorType(ir.IntType(64), WIDTH))
        top = _call(builder, f"llvm.vector.reduce.smax.v{WIDTH}i64", ir.IntType(64), as_integers)
        return builder.bitcast(top, ir.DoubleType())

    return types.float64(_FLOATS), lower


def _bits(builder: Any, mask: Any) -> Any:
    return builder.zext(builder.bitcast(mask, ir.IntType(WIDTH)), ir.IntType(64))


@intrinsic
def lane_bits(typing: Any, mask: Any) -> Any:
    """Return a mask as an integer, lane 0 in the lowest bit."""
    return types.int64(_MASK), lambda context, builder, signature, arguments: _bits(builder, *arguments)


@intrinsic
def lane_count(typing: Any, mask: Any) -> Any:
    """Return how many lanes of a mask are set."""
    return types.int64(_MASK), lambda c, builder, s, arguments: builder.ctpop(_bits(builder, *arguments))


@intrinsic
def any_lane(typing: Any, mask: Any) -> Any:
    """Return whether any lane of a mask is set."""
    return types.boolean(_MASK), lambda c, builder, s, arguments: cgutils.is_true(builder, _bits(builder, *arguments))


@intrinsic
def first_lane(typing: Any, mask: Any) -> Any:
    """Return the number of the first lane that is set, or 64 if none is."""
    return types.int64(_MASK), lambda c, builder, s, args: builder.cttz(_bits(builder, *args), cgutils.false_bit)


@intrinsic
def last_lane(typing: Any, mask: Any) -> Any:
    """Return the number of the last lane that is set, or -1 if none is."""

    def lower(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        zeros = builder.ctlz(_bits(builder, *arguments), cgutils.false_bit)
        return builder.sub(zeros.type(63), zeros)

    return types.int64(_MASK), lower


@intrinsic
def trailing_zeros(typing: Any, word: Any) -> Any:
    """Return the position of the lowest bit that is set in a 64-bit word."""
    return types.int64(types.uint64), lambda c, builder, s, arguments: builder.cttz(*arguments, cgutils.false_bit)


class _LaneIterator(types.SimpleIteratorType):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__("set_lanes", types.int64)


@register_model(_LaneIterator)
class _LaneIteratorModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, iterator: _LaneIterator) -> None:
        super().__init__(manager, iterator, ir.IntType(64).as_pointer())


@intrinsic
def set_lanes(typing: Any, mask: Any) -> Any:
    """Iterate over the numbers of the lanes that are set."""
    return _LaneIterator()(_MASK), lambda c, builder, s, args: cgutils.alloca_once_value(builder, _bits(builder, *args))


def _next_lane(context: Any, builder: Any, signature: Any, arguments: Any, result: Any) -> None:
    left = builder.load(arguments[0])
    result.set_valid(cgutils.is_true(builder, left))
    result.yield_(builder.cttz(left, cgutils.false_bit))
    builder.store(builder.and_(left, builder.sub(left, left.type(1))), arguments[0])


lower_builtin("iternext", _LaneIterator)(iternext_impl(RefType.UNTRACKED)(_next_lane))


def _data(context: Any, builder: Any, array_type: Any, array: Any) -> Any:
    assert array_type.layout == "C", "lanes need contiguous arrays"
    return context.make_array(array_type)(context, builder, array).data


def _vector_pointer(context: Any, builder: Any, array_type: Any, array: Any, start: Any) -> tuple[Any, Any]:
    stored = ir.VectorType(context.get_data_type(array_type.dtype), WIDTH)
    first = builder.gep(_data(context, builder, array_type, array), [start])
    return builder.bitcast(first, stored.as_pointer()), stored


def _resize(builder: Any, value: Any, target: Any) -> Any:
    """Convert between the type of lanes and that of an array. Integers narrower than lanes are unsigned."""
    if value.type == target:
        return value
    if isinstance(target.element, ir.IntType):
        return (builder.zext if target.element.width > value.type.element.width else builder.trunc)(value, target)
    return (builder.fpext if isinstance(target.element, ir.DoubleType) else builder.fptrunc)(value, target)


@intrinsic
def load(typing: Any, array: Any, start: Any) -> Any:
    """Read 16 consecutive elements of a contiguous array, as float64 or int32."""
    lanes = _lanes_for(array.dtype)

    def lower(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        pointer, _ = _vector_pointer(context, builder, array, *arguments)
        return _resize(builder, builder.load(pointer, align=1), context.get_value_type(lanes))

    return lanes(array, types.intp), lower


@intrinsic
def store(typing: Any, array: Any, start: Any, lanes: Any) -> Any:
    """Write lanes to 16 consecutive elements of a contiguous array, rounding or cutting them to its type."""
    assert array.mutable, "the array is declared read-only"

    def lower(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        pointer, stored = _vector_pointer(context, builder, array, *arguments[:2])
        builder.store(_resize(builder, arguments[2], stored), pointer, align=1)

    return types.none(array, types.intp, lanes), lower


@intrinsic
def gather(typing: Any, table: Any, indices: Any) -> Any:
    """Look up each lane's index in a contiguous table, as float64 or int32."""
    lanes = _lanes_for(table.dtype)

    def lower(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        data = _data(context, builder, table, arguments[0])
        # llvmlite cannot build a vector of addresses, so build one address and then widen the instruction.
        pointers = builder.gep(data, [_I32(0)])
        pointers.indices, pointers.type = [arguments[1]], ir.VectorType(data.type, WIDTH)
        stored = ir.VectorType(context.get_data_type(table.dtype), WIDTH)
        every_lane = ir.Constant(context.get_value_type(_MASK), 1)
        name = f"llvm.masked.gather.{_suffix(stored)}.v{WIDTH}p0"
        values = _call(builder, name, stored, pointers, _I32(1), every_lane, ir.Constant(stored, ir.Undefined))
        return _resize(builder, values, context.get_value_type(lanes))

    return lanes(table, _INTS), lower


@intrinsic
def prefetch(typing: Any, array: Any, index: Any) -> Any:
    """Have the processor fetch an element of a contiguous array that will soon be read."""

    def lower(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        address = builder.gep(_data(context, builder, array, arguments[0]), [arguments[1]])
        address = builder.bitcast(address, cgutils.voidptr_t)
        _call(builder, "llvm.prefetch.p0", ir.VoidType(), address, _I32(0), _I32(3), _I32(1))  # Data, to be read.

    return types.none(array, types.intp), lower


def type_of(name: str) -> Any:
    """Return numba's type of the intrinsic with a name."""
    cpu_target.typing_context.refresh()
    return cpu_target.typing_context.resolve_value_type(globals()[name])
