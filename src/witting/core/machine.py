"""Two things that Numba has no words for: fetching memory ahead of need, and reading flags by the word."""

from typing import Any, NamedTuple

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from witting.core.compile import Array, inline, trailing_zeros, unsigned, wide


@intrinsic  # type: ignore[untyped-decorator]
def _prefetch(typing: Any, address: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        word = ir.IntType(32)
        kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, word, word, word])
        function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        builder.call(function, [builder.inttoptr(arguments[0], cgutils.voidptr_t), word(0), word(3), word(1)])

    return types.void(types.intp), generate


@intrinsic  # type: ignore[untyped-decorator]
def _address(typing: Any, array: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        data = context.make_array(signature.args[0])(context, builder, arguments[0]).data
        return builder.ptrtoint(data, context.get_value_type(types.intp))

    return types.intp(array), generate


@inline
def fetch(column: Array, index: int) -> None:
    """Start to bring one row into the cache, while other work goes on."""
    _prefetch(_address(column) + wide(index) * column.strides[0])


class Marks(NamedTuple):
    """Scratch for finding the few among many: a loop that only sets ``flags`` can run on vectors."""

    flags: Array
    words: Array
    slots: Array


def new_marks(size: int) -> Marks:
    words = np.zeros(size // 8 + 8, "<u8")
    return Marks(words.view(np.bool_), words, np.zeros(size, np.uint32))


@inline
def list_marked(marks: Marks, size: int) -> int:
    """Put the indexes of the set ``flags[:size]`` in ``slots``, and return how many there are."""
    count = 0
    for chunk in range((size + 63) // 64):
        bits = unsigned(0)
        for word in range(8):
            # The product gathers the lowest bit of each byte in the top byte.
            gathered = marks.words[unsigned(8 * chunk + word)] * unsigned(0x0102040810204080) >> unsigned(56)
            bits |= gathered << unsigned(8 * word)
        bits &= ~unsigned(0) >> unsigned(max(64 * (chunk + 1) - size, 0))
        while bits:
            marks.slots[unsigned(count)] = 64 * chunk + wide(trailing_zeros(bits))
            bits &= bits - unsigned(1)
            count += 1
    return count
