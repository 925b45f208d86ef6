"""Extending Numba: the primitives, enums as plain integers, and the way into a call's arguments."""

from collections.abc import Callable, Iterator
from enum import EnumType, IntEnum
from itertools import count
from typing import Any

from llvmlite import ir
from numba import types
from numba.core.cgutils import get_item_pointer
from numba.extending import (
    intrinsic,
    lower_builtin,
    models,
    register_model,
    type_callable,
    typeof_impl,
)

from pikmin_solver.native.primitives import (
    fetch_add,
    popcount,
    prefetch,
    trailing_zeros,
    wide,
)

WORD = ir.IntType(64)


class _Integers(types.IntEnumClass):  # type: ignore[misc]
    """An enum whose members are plain integers. Numba's own cannot index an array."""

    member_type = types.int64


register_model(_Integers)(models.OpaqueModel)
typeof_impl.register(EnumType, lambda enum, context: _Integers(enum, types.int64))
typeof_impl.register(IntEnum, lambda member, context: types.int64)


def _define(function: Any, emit: Callable[..., Any]) -> None:
    """Compile a function of one integer as an instruction."""
    type_callable(function)(lambda context: lambda value: types.int64(types.int64))
    lower_builtin(function, types.int64)(lambda context, builder, _, values: emit(builder, *values))


_define(wide, lambda builder, value: value)
_define(popcount, lambda builder, bits: builder.ctpop(bits))
_define(trailing_zeros, lambda builder, bits: builder.cttz(bits, ir.IntType(1)(0)))  # 0 allowed
type_callable(prefetch)(lambda context: lambda array, index: types.void(array, types.int64))


def _prefetch(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    if isinstance(signature.args[0], types.CPointer):
        address = builder.bitcast(builder.gep(values[0], [values[1]]), WORD.as_pointer())
        flags = [ir.IntType(32)(flag) for flag in (0, 2, 1)]  # data to read, into the 2nd level
        kind = ir.FunctionType(ir.VoidType(), [address.type, *(flag.type for flag in flags)])
        builder.call(
            builder.module.declare_intrinsic("llvm.prefetch.p0", fnty=kind), [address, *flags]
        )
    return context.get_dummy_value()


lower_builtin(prefetch, types.Any, types.int64)(_prefetch)


def _type_fetch_add(context: Any) -> Any:
    return lambda array, index, amount: types.int64(array, types.int64, types.int64)


def _fetch_add(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    kind, (array, index, amount) = signature.args[0], values
    if isinstance(kind, types.CPointer):
        address = builder.gep(array, [index])
    else:
        array = context.make_array(kind)(context, builder, array)
        address = get_item_pointer(context, builder, kind, array, [index], boundscheck=True)
    return builder.atomic_rmw("add", address, amount, "monotonic")


type_callable(fetch_add)(_type_fetch_add)
lower_builtin(fetch_add, types.Any, types.int64, types.int64)(_fetch_add)


def unpacker(arguments: types.BaseTuple) -> Any:
    """An intrinsic that reads these arguments from the words that `make_caller` packs."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        words = (builder.load(builder.gep(values[0], [WORD(i)])) for i in count())
        return _read(context, builder, arguments, words, data_offset=next(words))

    return intrinsic(lambda typing_context, words: (arguments(words), emit))


def _read(context: Any, builder: Any, kind: Any, words: Iterator[Any], data_offset: Any) -> Any:
    if isinstance(kind, types.BaseTuple):
        items = [_read(context, builder, item, words, data_offset) for item in kind]
        return context.make_tuple(builder, kind, items)
    word, wanted = next(words), context.get_value_type(kind)
    if isinstance(kind, types.CPointer):
        field = builder.add(word, data_offset)
        return builder.load(builder.inttoptr(field, wanted.as_pointer()))
    return builder.trunc(word, wanted)
