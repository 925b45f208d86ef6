"""The arrays that kernels take, and the plain Python twins of single machine instructions."""

from threading import Lock
from typing import Any, SupportsIndex, TypeAlias

import numpy as np

Bytes: TypeAlias = np.ndarray[Any, np.dtype[np.uint8]]
Int16s: TypeAlias = np.ndarray[Any, np.dtype[np.int16]]
Int32s: TypeAlias = np.ndarray[Any, np.dtype[np.int32]]
Words: TypeAlias = np.ndarray[Any, np.dtype[np.uint32]]
Int64s: TypeAlias = np.ndarray[Any, np.dtype[np.int64]]
Uint64s: TypeAlias = np.ndarray[Any, np.dtype[np.uint64]]

_adding = Lock()


def wide(element: Any) -> int:
    """An array's element as a signed 64-bit integer, which Numba's `int` does not make it.

    Two unsigned values combine to an unsigned one, and that with a signed one may become a float.
    """
    return int(element)


def popcount(bits: SupportsIndex) -> int:
    """How many of the 64 bits are set."""
    return (int(bits) % (1 << 64)).bit_count()


def trailing_zeros(bits: SupportsIndex) -> int:
    """The place of the lowest bit that is set, or 64 if none is."""
    return popcount(~int(bits) & (int(bits) - 1))


def fetch_add(array: Int64s, index: int, amount: int) -> int:
    """Add to an element as one step, and return what it was. No two cores get the same answer."""
    with _adding:
        old = int(array[index])
        array[index] = old + amount
    return old


def prefetch(array: np.ndarray[Any, Any], index: int) -> None:
    """Start fetching an element from memory. Only machine code acts on this hint."""
