"""One press, backward: from a set of groups to all those that the press can take into the set.

Members are moved one at a time, and in a matrix that is an operation on whole rows. The row of a
half before a member moves is the OR, over that member's outcomes, of the rows after. The back half
is moved so, the matrix is transposed, and the front half is moved in the same way. The member at
the back is the last to walk, so it is the first to be taken back, and sees where the others end.

An outcome with a witness counts only where the row with the witness in the member's place agrees,
and company.py does too. But if the next member ends as near as the witness would, it is the one in
the way, and needs no second check.
"""

from typing import NamedTuple

import numpy as np

from pikmin_solver.native import Uint64s, compiled, not_inlined, wide
from pikmin_solver.puzzle.rules import ARRIVED
from pikmin_solver.search.heuristics.groups import groups_below
from pikmin_solver.search.heuristics.tables.company import (
    Company,
    Question,
    bring_up_to,
    fits,
    list_pairs,
    make_pairs,
)
from pikmin_solver.search.heuristics.tables.halves import (
    Layout,
    half_in,
    in_order,
    index_of,
    member_in,
    words_in,
)
from pikmin_solver.search.heuristics.tables.matrices import (
    Matrix,
    add_row,
    clear_rows,
    make_matrix,
    trim_rows,
    use_row,
)
from pikmin_solver.search.heuristics.tables.moves import Move, Moves, load_move
from pikmin_solver.search.heuristics.tables.transposing import TILES_WORDS, transpose


class Press(NamedTuple):
    direction: int
    to_go: int  # this one included
    time: int  # the most presses that can have been made before
    back: Layout
    front: Layout
    back_moves: Moves
    front_moves: Moves
    company: Company


class Scratch(NamedTuple):
    """One core's."""

    turned: Matrix
    spare: Matrix
    result: Matrix
    tiles: Uint64s
    pairs: Uint64s


class Step(NamedTuple):
    """Moving one member of the half that is in the rows."""

    layout: Layout
    moves: Moves
    is_back: bool  # then ranks rise toward the front; else toward the back
    place: int  # of the member, from the lowest rank
    unmoved: Matrix  # before the half's first step
    source: Matrix
    target: Matrix


def make_scratch(layouts: list[Layout], company: Company) -> Scratch:
    turned, spare, result = (make_matrix(*layouts) for _ in range(3))
    tiles = np.empty(TILES_WORDS, np.uint64)
    return Scratch(turned, spare, result, tiles, make_pairs(company))


@compiled
def press_backward(press: Press, after: Matrix, scratch: Scratch) -> None:
    """From a matrix in the layout of the back half to `scratch.result`, in that of the front."""
    bring_up_to(press.company, press.direction, press.to_go)
    _move_half(press, True, after, scratch)
    transpose(press.back, scratch.result, press.front, scratch.turned, scratch.tiles)
    _move_half(press, False, scratch.turned, scratch)


@not_inlined
def _move_half(press: Press, is_back: bool, unmoved: Matrix, scratch: Scratch) -> None:
    layout, moves = (press.back, press.back_moves) if is_back else (press.front, press.front_moves)
    source = unmoved
    for turn in range(layout.size):
        target = scratch.result if (layout.size - turn) & 1 else scratch.spare
        place = turn if is_back else layout.size - 1 - turn
        step = Step(layout, moves, is_back, place, unmoved, source, target)
        clear_rows(layout, target)
        block = 0
        while block < layout.rows:
            block += _fill_block(press, step, block, scratch)
        if place == layout.size - 1:  # only the top member decides the length of a row
            trim_rows(layout, target)
        source = target


@compiled
def _fill_block(press: Press, step: Step, block: int, scratch: Scratch) -> int:
    """Make all the moves that stay clear of the member above. Returns the block's rows."""
    layout, is_top = step.layout, step.place == step.layout.size - 1
    above = layout.total - 1 if is_top else member_in(layout, block, step.place + 1)
    barrier = layout.total if is_top else wide(layout.on_cell[above])
    for i in range(step.moves.each):
        move = load_move(step.moves, step.place, i)
        if move.member.rank >= barrier:
            break
        if move.soonest > press.time:
            continue
        if move.own.rank == ARRIVED != move.member.rank:
            _arrive(step, block + move.member.start, move.member.length)
        elif move.own.rank < barrier:
            _make_move(press, step, move, block, ARRIVED < move.witness.rank < barrier, scratch)
    return groups_below(above + 1, step.place + 1)


@compiled
def _arrive(step: Step, first: int, length: int) -> None:
    """The members below shift up a place. If they have moved, that place has too: in the target."""
    layout, source = step.layout, step.target if step.is_back else step.source
    for row in range(first, first + length):
        low, middle, top = half_in(layout, row)
        above = layout.size - 1 - step.place
        rest = ARRIVED, middle if above == 2 else low, middle if above == 0 else top
        add_row(layout, step.target, row, source, index_of(rest, layout.size), 0)


@compiled
def _make_move(
    press: Press, step: Step, move: Move, block: int, has_witness: bool, scratch: Scratch
) -> None:
    layout, before, after = step.layout, block + move.member.start, block + move.own.start
    length = min(move.member.length, move.own.length)
    witnessed = min(length, move.witness.length) if has_witness else 0
    for i in range(witnessed, length):
        add_row(layout, step.target, before + i, step.source, after + i, 0)
    if step.is_back and step.place == layout.size - 1:  # the next member is in the columns
        as_near = layout.columns[move.witness.rank]
        for i in range(witnessed):
            add_row(layout, step.target, before + i, step.source, after + i, as_near)
    for i in range(0 if move.twin else witnessed):
        _add_witnessed(press, step, move, block + i, scratch)


@compiled
def _add_witnessed(press: Press, step: Step, move: Move, offset: int, scratch: Scratch) -> None:
    layout, source, target = step.layout, step.source.bits, step.target.bits
    row = offset + move.member.start
    own, swapped = offset + move.own.start, offset + move.witness.start
    if not step.source.used[own] & step.source.used[swapped]:
        return
    use_row(layout, step.target, row)
    words = min(words_in(layout, row), words_in(layout, swapped))
    at = wide(layout.starts[row])
    own_at, swapped_at = wide(layout.starts[own]), wide(layout.starts[swapped])
    for first in range(words):  # most add nothing, and so never pay for the third check
        if wide(source[own_at + first] & source[swapped_at + first]) & ~wide(target[at + first]):
            third, start = _in_company(press, step, move, row, scratch)
            for word in range(first, words if start >= 0 else 0):
                target[at + word] |= (
                    source[own_at + word] & source[swapped_at + word] & third[start + word]
                )
            return


@not_inlined
def _in_company(
    press: Press, step: Step, move: Move, row: int, scratch: Scratch
) -> tuple[Uint64s, int]:
    """Where a row is of the columns that fit with the member and its witness; at -1 if none do."""
    layout, company = step.layout, press.company
    if not company.total:  # any row that changes nothing will do
        return step.source.bits, wide(layout.starts[move.witness.start])
    question = Question(move.outcome, press.direction, press.to_go)
    if layout.size == 1:  # no row has room for the two of them
        columns = min(layout.columns[move.member.rank], layout.columns[move.witness.rank])
        others = press.front if step.is_back else press.back
        list_pairs(company, question, others, step.is_back, columns, scratch.pairs)
        return scratch.pairs, 0
    both = index_of(in_order(ARRIVED, move.own.rank, move.witness.rank), layout.size)
    all_fit = step.unmoved.used[both] != 0
    for place in range(layout.size):
        spot, has_moved = (
            layout.spot[member_in(layout, row, place)],
            (place > step.place) == step.is_back,
        )
        all_fit = all_fit and (place == step.place or fits(company, question, spot, has_moved))
    return step.unmoved.bits, wide(layout.starts[both]) if all_fit else -1
