"""The outcomes of a press for the member in one place of a half, as operations on rows.

Rows that share the members above that place are a *block*. Within a block, those that share the
member itself are a *run*, with a row for each choice of the members below. An outcome is the same
operation all along a run, and in every block, so it is worked out once for them all.
"""

from typing import NamedTuple

import numpy as np

from pikmin_solver.native import Int32s, compiled, wide
from pikmin_solver.search.heuristics.groups import groups_below
from pikmin_solver.search.heuristics.tables.halves import Layout
from pikmin_solver.search.positions.outcomes import Outcomes


class Run(NamedTuple):
    rank: int
    start: int  # in a block
    length: int  # its first rows, in which the members below are clear of this rank's cell


class Move(NamedTuple):
    outcome: int
    twin: int
    member: Run  # before the press
    own: Run
    witness: Run


RUN_WORDS = len(Run._fields)
MOVE_WORDS = 2 + 3 * RUN_WORDS


def make_moves(outcomes: Outcomes) -> Int32s:
    return np.empty(MOVE_WORDS * int(outcomes.first[-1]), np.int32)


@compiled
def list_moves(
    outcomes: Outcomes, direction: int, time: int, layout: Layout, place: int, moves: Int32s
) -> int:
    """Those that can happen by this time, in the order of their members. Returns their number."""
    count = 0
    for member in range(layout.total):
        press = 4 * layout.spot[member] + direction
        for outcome in range(outcomes.first[press], outcomes.first[press + 1]):
            if outcomes.soonest[outcome] <= time:
                at, count = MOVE_WORDS * count, count + 1
                own, witness = outcomes.own[outcome], outcomes.witness[outcome]
                moves[at], moves[at + 1] = outcome, outcomes.twin[outcome]
                _store_run(moves, at + 2, layout, place, member)
                _store_run(moves, at + 2 + RUN_WORDS, layout, place, layout.rank[own])
                _store_run(moves, at + 2 + 2 * RUN_WORDS, layout, place, layout.rank[witness])
    return count


@compiled
def _store_run(moves: Int32s, at: int, layout: Layout, place: int, rank: int) -> None:
    moves[at], moves[at + 1] = rank, groups_below(rank, place + 1)
    moves[at + 2] = groups_below(layout.on_cell[rank], place) if place else 1


@compiled
def _load_run(moves: Int32s, at: int) -> Run:
    return Run(wide(moves[at]), wide(moves[at + 1]), wide(moves[at + 2]))


@compiled
def load_move(moves: Int32s, i: int) -> Move:
    at = MOVE_WORDS * i
    return Move(
        outcome=wide(moves[at]),
        twin=wide(moves[at + 1]),
        member=_load_run(moves, at + 2),
        own=_load_run(moves, at + 2 + RUN_WORDS),
        witness=_load_run(moves, at + 2 + 2 * RUN_WORDS),
    )
