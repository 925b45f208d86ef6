"""The outcomes of a press for the member in one place of a half, as operations on rows.

Rows that share the members above that place are a *block*. Within a block, those that share the
member itself are a *run*, with a row for each choice of the members below. An outcome is the same
operation all along a run, and in every block, so it is worked out once for them all.
"""

from typing import NamedTuple

import numpy as np

from pikmin_solver.native import Int32s, call, compiled, kernel, wide
from pikmin_solver.search.heuristics.groups import groups_below
from pikmin_solver.search.heuristics.tables.halves import Layout
from pikmin_solver.search.positions.outcomes import Outcomes


class Run(NamedTuple):
    rank: int
    start: int  # in a block
    length: int  # its first rows, in which the members below are clear of this rank's cell


class Move(NamedTuple):
    outcome: int
    soonest: int
    twin: int
    member: Run  # before the press
    own: Run
    witness: Run


class Moves(NamedTuple):
    """Those of one direction in one layout: for each place, in the order of their members."""

    each: int  # how many a place has
    words: Int32s


RUN_WORDS = len(Run._fields)
MOVE_WORDS = 3 + 3 * RUN_WORDS


def make_moves(outcomes: Outcomes, direction: int, layout: Layout) -> Moves:
    words = np.empty(MOVE_WORDS * layout.size * int(outcomes.first[-1]), np.int32)
    return Moves(call(list_moves, outcomes, direction, layout, words) // layout.size, words)


@kernel
def list_moves(outcomes: Outcomes, direction: int, layout: Layout, words: Int32s) -> int:
    count = 0
    for place in range(layout.size):
        for member in range(layout.total):
            press = 4 * layout.spot[member] + direction
            for outcome in range(outcomes.first[press], outcomes.first[press + 1]):
                at, count = MOVE_WORDS * count, count + 1
                own, witness = outcomes.own[outcome], outcomes.witness[outcome]
                words[at], words[at + 1] = outcome, outcomes.soonest[outcome]
                words[at + 2] = outcomes.twin[outcome]
                _store_run(words, at + 3, layout, place, member)
                _store_run(words, at + 3 + RUN_WORDS, layout, place, layout.rank[own])
                _store_run(words, at + 3 + 2 * RUN_WORDS, layout, place, layout.rank[witness])
    return count


@compiled
def _store_run(words: Int32s, at: int, layout: Layout, place: int, rank: int) -> None:
    words[at], words[at + 1] = rank, groups_below(rank, place + 1)
    words[at + 2] = groups_below(layout.on_cell[rank], place) if place else 1


@compiled
def _load_run(words: Int32s, at: int) -> Run:
    return Run(wide(words[at]), wide(words[at + 1]), wide(words[at + 2]))


@compiled
def load_move(moves: Moves, place: int, i: int) -> Move:
    words, at = moves.words, MOVE_WORDS * (place * moves.each + i)
    return Move(
        outcome=wide(words[at]),
        soonest=wide(words[at + 1]),
        twin=wide(words[at + 2]),
        member=_load_run(words, at + 3),
        own=_load_run(words, at + 3 + RUN_WORDS),
        witness=_load_run(words, at + 3 + 2 * RUN_WORDS),
    )
