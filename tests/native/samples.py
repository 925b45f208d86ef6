"""Kernels that use each thing that the package offers."""

from enum import IntEnum
from typing import NamedTuple

from pikmin_solver.native import (
    Bytes,
    Int32s,
    Int64s,
    Uint64s,
    fetch_add,
    kernel,
    not_inlined,
    popcount,
    prefetch,
    trailing_zeros,
)


class Sign(IntEnum):
    ZERO = 0
    PLUS = 1
    MINUS = 2


class Rule(NamedTuple):
    doubled: bool
    sign: Sign
    extra: int = 7


class Job(NamedTuple):
    values: Int32s
    rule: Rule
    count: int


def unmarked(value: int, rule: Rule, scale: int = 1) -> int:
    value = 2 * value if rule.doubled else value
    return scale * (-value if rule.sign is Sign.MINUS else value) + rule.extra


@not_inlined
def sign_of(value: int) -> Sign:
    if value == 0:
        return Sign.ZERO
    return Sign.PLUS if value > 0 else Sign.MINUS


@kernel
def total(job: Job, start: int = 0) -> int:
    for i in range(job.count):
        prefetch(job.values, i)
        start += unmarked(rule=job.rule, value=job.values[i])
    return start


@kernel
def sign_after(value: int, sign: Sign, doubled: bool, tally: Bytes) -> Sign:
    found = sign_of(unmarked(value, Rule(extra=7, sign=sign, doubled=doubled), scale=3))
    tally[found] += 1
    tally[3] = found
    return found


@kernel
def holds(tally: Bytes, sign: Sign) -> bool:
    return tally[3] == sign


@kernel
def count_bits(bits: Uint64s, signed: int, counts: Int64s) -> None:
    prefetch(bits, 0)
    counts[0], counts[1] = popcount(bits[0]), trailing_zeros(bits[0])
    counts[2], counts[3] = popcount(signed), trailing_zeros(signed)


@kernel
def add_everywhere(words: Int64s, count: int, bit: int) -> None:
    for i in range(count):
        fetch_add(words, i, 1 << bit)
