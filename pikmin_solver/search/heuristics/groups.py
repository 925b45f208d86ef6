"""Tables of the presses that each group of two to six Pikmin needs at least: their layout.

A group is a sorted tuple of spots, padded in front with ARRIVED, and has one entry in its table:
the presses that it needs, and below them a bit for each direction that such a route can start in.
They are filled by tables/builder.py.
"""

from math import comb
from typing import NamedTuple

import numpy as np

from pikmin_solver.native import Int16s, Int64s, compiled, wide

TABLE_NAMES = {2: "pairs", 3: "triples", 4: "quadruples", 5: "quintuples", 6: "sextuples"}
MAX_GROUP = max(TABLE_NAMES)
ENDS = 32  # words at the start of `sums` that say where its stretches end
WAY_BITS, ALL_WAYS = 4, 0b1111
HOPELESS = 255  # the presses of a group that cannot all arrive in time
FARTHEST = HOPELESS - 1  # those of one that needs this many presses or more


class Groups(NamedTuple):
    size: int
    entries: Int16s


NO_GROUPS = Groups(0, np.zeros(1, np.int16))


def count_groups(spots: int, size: int) -> int:
    return comb(spots + size - 1, size)


def table_bytes(spots: int, size: int) -> int:
    return count_groups(spots, size) * NO_GROUPS.entries.itemsize


def empty_groups(spots: int, size: int) -> Groups:
    return Groups(size, np.zeros(count_groups(spots, size), np.int16))


@compiled
def groups_below(spot: int, size: int) -> int:
    """`count_groups` in closed form. A group's index is the sum of this over its members."""
    pairs = spot * (spot + 1) >> 1
    if size <= 2:
        return pairs if size == 2 else spot
    triples = pairs * (spot + 2) // 3
    if size == 3:
        return triples
    quadruples = triples * (spot + 3) >> 2
    if size == 4:
        return quadruples
    quintuples = quadruples * (spot + 4) // 5
    return quintuples if size == 5 else quintuples * (spot + 5) // 6


@compiled
def largest_entry(
    groups: Groups, spots: Int16s, count: int, sums: Int64s, enough: int
) -> tuple[int, int]:
    """The most presses that a group among `count` sorted spots needs, or any more than `enough`.

    Also returns the directions that suit all the groups that need so many. Indexes are built up a
    member at a time in `sums`, where the partial groups among the first few spots come first.
    """
    spare = count - groups.size  # member i is one of the spots from i to i + spare
    for i in range(spare + 1):
        sums[ENDS + i], sums[i] = spots[i], ENDS + i + 1
    first, end = ENDS, ENDS + spare + 1
    for member in range(1, groups.size - 1):
        following = end
        for i in range(spare + 1):
            below = groups_below(spots[member + i], member + 1)
            for at in range(first, sums[i]):
                sums[end] = below + sums[at]
                end += 1
            sums[i] = end
        first = following
    most, ways = 0, ALL_WAYS
    for i in range(spare, -1, -1):
        below = groups_below(spots[groups.size - 1 + i], groups.size)
        for at in range(first, sums[i]):
            entry = wide(groups.entries[below + sums[at]])
            presses = entry >> WAY_BITS
            ways = (ALL_WAYS if presses > most else ways) & (ALL_WAYS if presses < most else entry)
            most = max(most, presses)
        if most + (ways == 0) > enough:
            break
    return most, ways
