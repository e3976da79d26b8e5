"""Short vectors of float32 that stay in the processor's registers.

Numba vectorises a loop over an array, but stores every partial sum back to memory. Nothing here is
fused or reordered, so every processor computes the same bits.
"""

import operator
from collections.abc import Callable
from typing import Any, Protocol, TypeAlias

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float32]


class Lanes(Protocol):
    def __add__(self, other: "Lanes | float") -> "Lanes": ...
    def __mul__(self, other: "Lanes | float") -> "Lanes": ...


class _LanesType(types.Type):  # type: ignore[misc]
    def __init__(self, width: int) -> None:
        self.width = width
        super().__init__(f"Lanes({width})")


@register_model(_LanesType)
class _LanesModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, lanes: _LanesType) -> None:
        super().__init__(manager, lanes, ir.VectorType(ir.FloatType(), lanes.width))


def _address(context: Any, builder: Any, signature: Any, values: Any, vector: Any) -> Any:
    data = context.make_array(signature.args[0])(context, builder, values[0]).data
    return builder.bitcast(builder.gep(data, [values[1]]), vector.as_pointer())


def _shuffled(builder: Any, lanes: Any, order: list[int]) -> Any:
    return builder.shuffle_vector(lanes, lanes, ir.VectorType(ir.IntType(32), len(order))(order))


def _above_zero(builder: Any, lanes: Any) -> Any:
    return builder.fcmp_ordered(">", lanes, lanes.type(None))


def loader(width: int) -> Callable[[Floats, int], Lanes]:
    """Makes a function that reads so many numbers of an array, from a given place on."""

    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        vector = ir.VectorType(ir.FloatType(), width)
        return builder.load(_address(context, builder, signature, values, vector), align=4)

    def load(_: Any, array: Any, at: Any) -> Any:
        return _LanesType(width)(array, types.int64), build

    made: Callable[[Floats, int], Lanes] = intrinsic(load)
    return made


def _store(_: Any, array: Any, at: Any, lanes: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        address = _address(context, builder, signature, values, values[2].type)
        builder.store(values[2], address, align=4)
        return context.get_dummy_value()

    return types.none(array, types.int64, lanes), build


def _rectified(_: Any, lanes: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.select(_above_zero(builder, values[0]), values[0], values[0].type(None))

    return lanes(lanes), build


def _positive(_: Any, lanes: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        bits = builder.bitcast(_above_zero(builder, values[0]), ir.IntType(lanes.width))
        return builder.zext(bits, ir.IntType(64))

    return types.int64(lanes), build


def _total(_: Any, lanes: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        sums = values[0]
        while (width := sums.type.count // 2) > 0:
            low, high = list(range(width)), list(range(width, 2 * width))
            sums = builder.fadd(_shuffled(builder, sums, low), _shuffled(builder, sums, high))
        return builder.extract_element(sums, ir.IntType(32)(0))

    return types.float32(lanes), build


def _define(operation: Callable[[Any, Any], Any], instruction: str) -> None:
    def typer(_: Any) -> Any:
        return lambda left, right: left if isinstance(left, _LanesType) else None

    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        left, right = values
        if not isinstance(signature.args[1], _LanesType):
            number = context.cast(builder, right, signature.args[1], types.float32)
            first = builder.insert_element(left.type(None), number, ir.IntType(32)(0))
            right = _shuffled(builder, first, [0] * left.type.count)
        return getattr(builder, instruction)(left, right)

    type_callable(operation)(typer)
    for right in (_LanesType, types.Number):
        lower_builtin(operation, _LanesType, right)(build)


_define(operator.add, "fadd")
_define(operator.mul, "fmul")

store: Callable[[Floats, int, Lanes], None] = intrinsic(_store)
rectified: Callable[[Lanes], Lanes] = intrinsic(_rectified)
"""Negative numbers become zero."""
positive: Callable[[Lanes], int] = intrinsic(_positive)
"""A bit for each lane that is above zero."""
total: Callable[[Lanes], float] = intrinsic(_total)
