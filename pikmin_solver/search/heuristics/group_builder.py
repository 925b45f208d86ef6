"""Filling a table of groups, level by level, backward from the goal.

Level n finds the groups that one press can take to groups of the levels before (group_press.py).
The real press is always among those tried, and whatever it is judged by are Pikmin of the real
position after it. So, by induction on n, no entry overestimates.

Given a deadline, a press with n to go comes no later than `deadline - n`, and whatever cannot
happen so soon is left out. The table then holds only for the routes that meet the deadline.
"""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

from pikmin_solver.native import (
    Bytes,
    Int16s,
    Int64s,
    call,
    compiled,
    fetch_add,
    kernel,
    set_bits,
    trailing_zeros,
    wide,
)
from pikmin_solver.puzzle.rules import cell_of, stride_of
from pikmin_solver.search.heuristics.group_press import (
    DEAD,
    Goals,
    Level,
    Tree,
    move_back,
    move_front,
    prepare_presses,
)
from pikmin_solver.search.heuristics.groups import (
    ALL_WAYS,
    FARTHEST,
    HOPELESS,
    WAY_BITS,
    Groups,
    count_groups,
    groups_below,
)
from pikmin_solver.search.heuristics.rows import (
    Stem,
    add_group,
    bit,
    bits_between,
    index_of,
    joined,
    member_of,
    next_stem,
    stem_at,
    without,
)
from pikmin_solver.search.heuristics.timetable import Timetable, keep_possible, set_time
from pikmin_solver.search.positions.outcomes import Outcomes
from pikmin_solver.search.positions.spots import Spots

SLICE = 512  # rows that a core takes at a time
ROWS_A_CALL = 1 << 16  # few enough to return soon for limits and Ctrl-C

# Calls a kernel with some common arguments and each core's own, and adds up the results.
Runner = Callable[[Callable[..., int], tuple[Any, ...], Sequence[tuple[Any, ...]]], int]


class Build(NamedTuple):
    spots: Spots
    timetable: Timetable
    goals: Goals
    groups: Groups
    fresh: Int64s  # rows with each word twice: the groups of this level, by the press's axis
    has_fresh: Bytes  # by row
    smaller_home: Int64s  # rows: the groups of one fewer, up to this level


class Stretch(NamedTuple):
    """Rows that the cores share out among themselves, a slice at a time."""

    next_row: Int64s  # an array of one
    end: int
    slice: int


def build_bytes(spots: int, size: int) -> int:
    """The memory that building a table takes, the table included."""
    stem_bytes = 3 * 8 * -(-spots // 64) + 2
    return 2 * count_groups(spots, size) + stem_bytes * count_groups(spots, size - 1)


def build_groups(
    spots: Spots,
    outcomes: Outcomes,
    timetable: Timetable,
    smaller: Groups,
    deadline: int,
    jobs: int,
    run: Runner,
) -> Groups:
    """The table for groups of one more member."""
    stems = len(smaller.entries)
    cores = max(1, min(jobs, stems // (2 * SLICE)))
    stem_presses = (smaller.entries >> WAY_BITS).astype(np.uint8)
    goals, trees = prepare_presses(outcomes, spots.total, smaller.size, stem_presses, cores)
    entries = np.zeros(count_groups(spots.total, smaller.size + 1), np.int16)
    fresh = np.zeros(2 * stems * goals.words, np.int64)
    smaller_home = np.zeros(count_groups(spots.total, smaller.size - 1) * goals.words, np.int64)
    groups, has_fresh = Groups(smaller.size + 1, entries), np.zeros(stems, np.uint8)
    build = Build(spots, timetable, goals, groups, fresh, has_fresh, smaller_home)
    deepest = int(stem_presses.max(where=stem_presses < HOPELESS, initial=0))

    def over_rows(function: Callable[..., int], level: Level) -> int:
        found = 0
        for start in range(0, stems, ROWS_A_CALL):
            stretch = Stretch(np.array([start], np.int64), min(start + ROWS_A_CALL, stems), SLICE)
            found += run(function, (build, level, stretch), [(tree,) for tree in trees])
        return found

    goals.home[0], entries[0] = 1, ALL_WAYS  # level 0 is the group that has arrived
    rest = FARTHEST if deadline >= FARTHEST else HOPELESS
    over_rows(close_level, Level(presses=-1, time=deadline + 1))
    for presses in range(min(deadline, FARTHEST - 1) + 1):
        level = Level(presses, time=deadline - presses)
        found = over_rows(settle_rows, level)
        over_rows(close_level, level)
        if not found and presses > deepest:
            rest = HOPELESS  # nothing changes from here on
            break
    call(fill_rest, entries, len(entries), rest)
    return groups


@compiled
def _take_slice(stretch: Stretch) -> tuple[int, int]:
    start = fetch_add(stretch.next_row, 0, stretch.slice)
    return start, min(start + stretch.slice, stretch.end)


@kernel
def settle_rows(build: Build, level: Level, stretch: Stretch, tree: Tree) -> int:
    """Mark in `fresh` the groups of this level. Returns 0 only if there are none."""
    goals, found = build.goals, 0
    start, end = _take_slice(stretch)
    while start < end:
        stem = stem_at(start, goals.size)
        for row in range(start, end):
            if goals.stem_presses[row] <= level.presses and _find_wanted(build, tree, stem, row):
                for direction in range(4):
                    found += _try_press(build, level, tree, stem, row, direction)
            stem = next_stem(stem)
        start, end = _take_slice(stretch)
    return found


@compiled
def _find_wanted(build: Build, tree: Tree, stem: Stem, row: int) -> bool:
    """A group is tried only while it is unsettled, and once all its smaller groups are home."""
    size, words, any_wanted = build.goals.size, build.goals.words, 0
    for word in range(words):
        tree.wanted[word] = ~build.goals.home[row * words + word]
    keep_possible(build.timetable, stem, size, tree.wanted)
    for place in range(size):
        part, any_wanted = index_of(without(stem, place)) * words, 0
        for word in range(words):
            tree.wanted[word] &= build.smaller_home[part + word]
            any_wanted |= tree.wanted[word]
    return any_wanted != 0


@compiled
def _try_press(
    build: Build, level: Level, tree: Tree, stem: Stem, row: int, direction: int
) -> bool:
    """Settle the wanted groups that this press takes on, with the stem in front."""
    spots, goals = build.spots, build.goals
    if stride_of(direction) > 0:  # the one at the back is first in reading order, or else last
        start, end = 0, wide(spots.first_on[cell_of(spots.pikmin[stem[0]])])
    else:
        last = member_of(stem, goals.size - 1)
        start, end = wide(spots.first_on[cell_of(spots.pikmin[last]) + 1]), spots.total
    low, high = goals.words, -1
    for word in range(start >> 6, (end + 63) >> 6):
        if tree.wanted[word] & bits_between(word, start, end):
            at = 2 * (4 * word + direction)
            low, high = min(low, goals.spans[at]), max(high, goals.spans[at + 1])
    if high < 0 or move_front(goals, level, tree, stem, direction, low, high) == DEAD:
        return False
    found = 0
    for word in range(start >> 6, (end + 63) >> 6):
        wanted = tree.wanted[word] & bits_between(word, start, end)
        settled = move_back(goals, level, tree, stem, direction, word, wanted)
        if settled:
            build.fresh[2 * (row * goals.words + word) + (direction >> 1)] |= settled
            build.has_fresh[row] = found = 1
    return found != 0


@kernel
def close_level(build: Build, level: Level, stretch: Stretch, tree: Tree) -> int:
    """Publish the fresh groups, and bring the timetable and `smaller_home` up to the next level."""
    size, words, stem_presses = build.goals.size, build.goals.words, build.goals.stem_presses
    start, end = _take_slice(stretch)
    if start == 0:
        set_time(build.timetable, level.time - 1)
    while start < end:
        stem = stem_at(start, size)
        for row in range(start, end):
            if stem_presses[row] == level.presses + 1:
                add_group(build.smaller_home, words, without(stem, 0), size - 1, stem[0])
            for word in range(words if build.has_fresh[row] else 0):
                _publish_word(build, level, stem, row * words + word, 64 * word)
            build.has_fresh[row] = 0
            stem = next_stem(stem)
        start, end = _take_slice(stretch)
    return 0


@compiled
def _publish_word(build: Build, level: Level, stem: Stem, at: int, first_spot: int) -> None:
    """Move the groups in a word of `fresh` into the table, and into `home` under every stem."""
    goals, upright, across = build.goals, build.fresh[2 * at], build.fresh[2 * at + 1]
    fresh, last = upright | across, member_of(stem, goals.size - 1)
    if fresh:
        build.fresh[2 * at] = build.fresh[2 * at + 1] = 0
    while fresh:
        place = trailing_zeros(fresh)
        fresh, spot = fresh ^ bit(place), first_spot + place
        if not goals.home[at] >> place & 1:
            add_group(goals.home, goals.words, stem, goals.size, spot)
        ways = (upright >> place & 1) | (across >> place & 1) << 2  # up and left
        if spot <= last:  # the one at the back is first, so they are down and right
            ways, index = ways << 1, index_of(joined(without(stem, goals.size - 1), spot))
        else:
            index = index_of(stem)
        index += groups_below(max(spot, last), goals.size + 1)
        set_bits(build.groups.entries, index, level.presses << WAY_BITS | ways)


@kernel
def fill_rest(entries: Int16s, count: int, presses: int) -> None:
    for i in range(count):
        entries[i] = entries[i] or presses << WAY_BITS | ALL_WAYS
