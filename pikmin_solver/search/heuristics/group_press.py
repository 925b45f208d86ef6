"""One press of a group: whether it can lead to groups that are home a press sooner.

That takes an outcome for each member such that the group is home in time, and also is with any one
member swapped for its witness. A member and its witness are on the board together, so the triple
that they make with any other member must be home in time too.

The members in front never feel the one at the back. So they are moved once, which gives a row of
the spots where the one at the back may end, and that row then serves for every spot that it could
start on.
"""

from typing import NamedTuple

import numpy as np

from pikmin_solver.native import Bytes, Int16s, Int64s, call, compiled, kernel, trailing_zeros, wide
from pikmin_solver.puzzle.rules import ARRIVED, stride_of
from pikmin_solver.search.heuristics.groups import groups_below
from pikmin_solver.search.heuristics.rows import (
    UNUSED,
    Stem,
    bit,
    has_bit,
    holds,
    index_of,
    joined,
    load_stem,
    member_of,
    stem_at,
    store_stem,
)
from pikmin_solver.search.positions.outcomes import MOST_OUTCOMES, Outcomes

DEAD = -1  # a node whose row is sure to be empty


class Level(NamedTuple):
    presses: int  # to go
    time: int  # the most presses that can have been made before


class Mover(NamedTuple):
    """A member in front, whose turn it is."""

    press: int  # 4 times its spot, plus the direction
    next_press: int  # that of the member after it, or of ARRIVED
    is_last: bool


class Goals(NamedTuple):
    """Where a press must lead."""

    outcomes: Outcomes
    size: int  # of a stem
    words: int  # of a row
    home: Int64s  # rows: the groups of the levels so far; `anywhere`; each core's scratch rows
    anywhere: int  # where a row of all spots is
    stem_presses: Bytes  # by row: what its stem needs by itself
    steps: Int16s  # two for each press: every spot that it can move its Pikmin to
    spans: Int16s  # two for each word of spots and direction: the words that their outcomes are in


class Tree(NamedTuple):
    """One core's scratch space. A node stands for one choice among the members so far."""

    scratch: int  # where its rows start in `Goals.home`
    stems: Int64s  # by node
    swapped: Int64s  # by node: 1 if a witness has taken a member's place in it
    rows: Int64s  # by node: where its row is
    branches: Int64s  # by outcome: the node, its children for own and witness, `_row_beside`
    present: Int64s  # a row: every spot that the members in front or their witnesses may end on
    wanted: Int64s  # a row: the spots at the back that are still to settle


def prepare_presses(
    outcomes: Outcomes, total: int, size: int, stem_presses: Bytes, cores: int
) -> tuple[Goals, list[Tree]]:
    words, inner = -(-total // 64), 2 * (MOST_OUTCOMES + 2) ** (size - 1) + 8
    nodes, end = inner * (MOST_OUTCOMES + 2), (len(stem_presses) + 1) * words
    home = np.zeros(end + cores * inner * words, np.int64)
    home[end - words : end] = -1
    steps, spans = np.empty(8 * total, np.int16), np.empty(8 * words, np.int16)
    goals = Goals(outcomes, size, words, home, end - words, stem_presses, steps, spans)
    call(summarise_outcomes, goals, total)
    trees = []
    for core in range(cores):
        _, present, wanted = np.zeros((3, words + 16), np.int64)  # apart from other cores' lines
        stems, swapped, rows, branches = np.empty((4, 4 * nodes), np.int64)
        scratch = end + core * inner * words
        trees.append(Tree(scratch, stems, swapped, rows, branches, present, wanted))
    return goals, trees


@kernel
def summarise_outcomes(goals: Goals, total: int) -> None:
    outcomes, spans = goals.outcomes, goals.spans
    for press in range(4 * total):
        spot, at = press >> 2, 2 * (4 * (press >> 8) + (press & 3))
        if not spot & 63:
            spans[at] = spans[at + 1] = spot >> 6
        one = other = spot
        for outcome in range(outcomes.first[press], outcomes.first[press + 1]):
            own = wide(outcomes.own[outcome])
            witness = wide(outcomes.witness[outcome]) or own
            spans[at] = min(spans[at], own >> 6, witness >> 6)
            spans[at + 1] = max(spans[at + 1], own >> 6, witness >> 6)
            if own != spot and own != one:
                one, other = own, own if one == spot else one
        goals.steps[2 * press], goals.steps[2 * press + 1] = one, other


@compiled
def move_front(
    goals: Goals, level: Level, tree: Tree, stem: Stem, direction: int, low: int, high: int
) -> int:
    """Where the root's row is, which holds in the words `low` to `high`; or DEAD.

    Each member in turn branches every node by its outcomes. The leaves are rows of `home`. Going
    back up, an outcome needs both its children, and a node any of its outcomes.
    """
    size = goals.size
    for word in range(low, high + 1):
        tree.present[word] = 0
    store_stem(tree.stems, 0, stem_at(0, 0))
    tree.swapped[0] = 0
    first, last, nodes, branches = 0, 1, 1, 0
    for turn in range(size):
        member = Mover(
            press=_press_in_turn(stem, size, turn, direction),
            next_press=_press_in_turn(stem, size, turn + 1, direction),
            is_last=turn == size - 1,
        )
        for node in range(first, last):
            tree.rows[node] = DEAD
            nodes, branches = _branch(goals, level, tree, node, member, nodes, branches)
        first, last = last, nodes
    for i in range(branches - 4, -1, -4):
        _take_branch(goals, tree, i, low, high)
    return wide(tree.rows[0])


@compiled
def _take_branch(goals: Goals, tree: Tree, at: int, low: int, high: int) -> None:
    """Add to a node's row what one outcome allows."""
    node, beside, home = tree.branches[at], tree.branches[at + 3], goals.home
    own, witness = tree.rows[tree.branches[at + 1]], tree.rows[tree.branches[at + 2]]
    if own == DEAD or witness == DEAD:
        return
    so_far, row = tree.rows[node], own
    if so_far != DEAD or witness != own:  # otherwise the child's row will do
        row, kept = tree.scratch + node * goals.words, -(so_far != DEAD)
        for word in range(low, high + 1):
            allowed = home[own + word] & home[witness + word] & home[beside + word]
            home[row + word] = home[max(so_far, 0) + word] & kept | allowed
    tree.rows[node] = row


@compiled
def _press_in_turn(stem: Stem, size: int, turn: int, direction: int) -> int:
    member = member_of(stem, size - 1 - turn if stride_of(direction) > 0 else turn)
    return 4 * (member if turn < size else ARRIVED) + direction


@compiled
def _branch(
    goals: Goals, level: Level, tree: Tree, node: int, member: Mover, nodes: int, branches: int
) -> tuple[int, int]:
    """Give a node its children for one more member. Returns the new `nodes` and `branches`."""
    outcomes, stem = goals.outcomes, load_stem(tree.stems, node)
    press, next_press, is_last = member
    unaided = last_own = own_node = DEAD
    for outcome in range(outcomes.first[press], outcomes.first[press + 1]):
        if outcomes.soonest[outcome] > level.time:
            continue
        own, witness = wide(outcomes.own[outcome]), wide(outcomes.witness[outcome])
        if witness == ARRIVED:
            unaided = own if unaided == DEAD else unaided
        elif holds(stem, witness):
            witness = ARRIVED  # it is a member in front, who is checked anyway
        elif witness == unaided:
            continue  # a twin on the spot that a free walk leads to makes nothing easier
        if tree.swapped[node]:  # a second swap would cost much, and tell next to nothing
            if own == last_own:
                continue
            witness = ARRIVED
        beside = _row_beside(goals, own, witness)
        if beside != goals.anywhere and not (
            _has_all(goals, beside, stem) and _may_end_in(goals, beside, next_press, witness)
        ):
            continue
        if own != last_own:
            last_own, own_node = own, _add_node(goals, level, tree, stem, own, is_last, nodes)
            tree.swapped[nodes] = tree.swapped[node]
            nodes += own_node != DEAD
        witness_node = own_node
        if witness != ARRIVED and own_node != DEAD:
            witness_node = _add_node(goals, level, tree, stem, witness, is_last, nodes)
            tree.swapped[nodes] = 1
            nodes += witness_node != DEAD
        if witness_node != DEAD:
            tree.branches[branches], tree.branches[branches + 1] = node, own_node
            tree.branches[branches + 2], tree.branches[branches + 3] = witness_node, beside
            branches += 4
    return nodes, branches


@compiled
def _row_beside(goals: Goals, own: int, witness: int) -> int:
    """Where the row is of the spots that make a triple with these two that is home in time."""
    if witness == ARRIVED or goals.size == 1:
        return goals.anywhere
    low, high = min(own, witness), max(own, witness)
    return (groups_below(low, goals.size - 1) + groups_below(high, goals.size)) * goals.words


@compiled
def _has_all(goals: Goals, row: int, stem: Stem) -> bool:
    """Whether a row has the members of a stem that still has room."""
    found = 1
    for place in range(goals.size - 1):
        member = member_of(stem, place)
        found &= has_bit(goals.home, row, ARRIVED if member == UNUSED else member)
    return found != 0


@compiled
def _may_end_in(goals: Goals, row: int, press: int, witness: int) -> bool:
    """Whether another member has an outcome in the row beside a witness, or is that witness."""
    outcomes, found = goals.outcomes, 0
    for outcome in range(outcomes.first[press], outcomes.first[press + 1]):
        own = outcomes.own[outcome]
        found |= has_bit(goals.home, row, own) | (own == witness)
    return found != 0


@compiled
def _add_node(
    goals: Goals, level: Level, tree: Tree, stem: Stem, spot: int, is_leaf: bool, node: int
) -> int:
    if is_leaf:
        row = index_of(joined(stem, spot))
        if goals.stem_presses[row] >= level.presses:
            return DEAD
        tree.rows[node] = row * goals.words
    else:
        store_stem(tree.stems, node, joined(stem, spot))
    tree.present[spot >> 6] |= bit(spot)
    return node


@compiled
def move_back(
    goals: Goals, level: Level, tree: Tree, stem: Stem, direction: int, word: int, wanted: int
) -> int:
    """Which of the wanted spots in one word have an outcome in the root's row."""
    outcomes, home, root = goals.outcomes, goals.home, tree.rows[0]
    likely, settled = wanted & home[root + word], 0
    while wanted:  # nearly all fail, so a first pass without branches weeds them out
        place = trailing_zeros(wanted)
        wanted ^= bit(place)
        at = 2 * (4 * (64 * word + place) + direction)
        near = has_bit(home, root, goals.steps[at]) | has_bit(home, root, goals.steps[at + 1])
        likely |= bit(place) & -near
    while likely:
        place = trailing_zeros(likely)
        likely ^= bit(place)
        press = 4 * (64 * word + place) + direction
        for outcome in range(outcomes.first[press], outcomes.first[press + 1]):
            own, witness = wide(outcomes.own[outcome]), wide(outcomes.witness[outcome])
            reaches = has_bit(home, root, own) & (outcomes.soonest[outcome] <= level.time)
            if reaches and _is_vouched_for(goals, tree, stem, direction, own, witness):
                settled |= bit(place)
                break
    return settled


@compiled
def _is_vouched_for(
    goals: Goals, tree: Tree, stem: Stem, direction: int, own: int, witness: int
) -> bool:
    """Whether the witness of the one at the back, if it needs any, can be there."""
    if witness == ARRIVED or has_bit(tree.present, 0, witness):
        return True
    vouched = has_bit(goals.home, tree.rows[0], witness) != 0
    beside = _row_beside(goals, own, witness)
    for place in range(goals.size if vouched else 0):
        vouched &= _may_end_in(goals, beside, 4 * member_of(stem, place) + direction, witness)
    return vouched
