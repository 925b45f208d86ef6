"""Running Python functions as machine code.

Numba compiles them once, in a child process. Later runs load the result and never import Numba,
which takes longer than most runs do.

Compiled functions take integers, `bool`s, `IntEnum`s, flat arrays and named tuples of those. An
array arrives as a bare pointer, so they index it and do nothing else with it: no slices, no `len`,
no allocation. Globals are frozen as constants.
"""

# ruff: noqa: E402
from pikmin_solver.system import require_room_for_numpy

require_room_for_numpy()

from pikmin_solver.native.cache import can_cache
from pikmin_solver.native.loader import call, load
from pikmin_solver.native.marks import compiled, kernel, not_inlined
from pikmin_solver.native.primitives import (
    Bytes,
    Int16s,
    Int32s,
    Int64s,
    Uint64s,
    Words,
    fetch_add,
    popcount,
    prefetch,
    trailing_zeros,
    wide,
)

__all__ = [
    "Bytes",
    "Int16s",
    "Int32s",
    "Int64s",
    "Uint64s",
    "Words",
    "call",
    "can_cache",
    "compiled",
    "fetch_add",
    "kernel",
    "load",
    "not_inlined",
    "popcount",
    "prefetch",
    "trailing_zeros",
    "wide",
]
