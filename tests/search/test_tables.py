"""The table builder on boards wide enough for rows of many words. The soak's are too small."""

import random
from itertools import combinations_with_replacement

import numpy as np
import pytest

from pikmin_solver import Board, solve
from pikmin_solver.puzzle.rules import ARRIVED, cell_of, colour_of, place_of
from pikmin_solver.search import prepare
from pikmin_solver.search.engine.ledger import Ledger
from pikmin_solver.search.engine.problem import make_problem, with_tables
from pikmin_solver.search.heuristics.groups import HOPELESS, WAY_BITS, count_groups
from pikmin_solver.search.options import Options

ONE_COLOUR = [
    (2, "RR..#.....#...#....#..../.#....#.#...#...#_...#../...#_....T#...#....#..../" * 3),
    (3, "RRR.#.....#...#....#..../.#....#.#...#...#_...#../...#_....T#...#....#..../" + "." * 24),
    (4, "RRRR#.....#...#....#..../.#....#.#...#...#_...#../...#_....T#...#....#..../" + "." * 24),
    (5, "RRRRR.#..#/.#...#T.../...#_...#./.#....#..."),
    (6, "RRRRRR#./.#...#T./...#_.../.#....#."),
]


def table_of(board, size, **options):
    prepare()
    problem = with_tables(make_problem(board, 0, "auto"), size, Ledger(board, Options(**options)))
    return problem.spots, problem.heuristic.groups.entries


def entry_of(entries, group):
    return int(entries[sum(count_groups(spot, i) for i, spot in enumerate(sorted(group), 1))])


def alone_on(code, spots, group):
    """The board with just this group on it, or None if two would share a cell."""
    rows = [["." if cell in "RBYPW" else cell for cell in row] for row in code.split("/")]
    pikmin = [int(spots.pikmin[spot]) for spot in group if spot != ARRIVED]
    for each in pikmin:
        row, column = place_of(cell_of(each))
        under = rows[row][column]
        rows[row][column] = f"({'RBYPW'[colour_of(each)]}{under})".replace(".)", ")")
        rows[row][column] = rows[row][column][1] if under == "." else rows[row][column]
    if len(set(map(cell_of, pikmin))) == len(pikmin):
        return Board.parse("/".join(map("".join, rows)))
    return None


def random_groups(code, spots, size, count):
    rng = random.Random(size)
    for _ in range(count):
        members = rng.sample(range(1, spots.total), rng.choice([size, size, rng.randint(1, size)]))
        if board := alone_on(code, spots, members):
            yield [ARRIVED] * (size - len(members)) + members, board


def shortest(board):
    return solve(board, heuristic="bfs", algorithm="astar").length


@pytest.mark.parametrize(("size", "code"), ONE_COLOUR)
def test_with_one_colour_an_entry_is_the_distance_and_the_ways_of_its_group(size, code):
    code = code.rstrip("/")
    spots, entries = table_of(Board.parse(code), size)
    lengths = set()
    for group, board in random_groups(code, spots, size, 60):
        entry, length = entry_of(entries, group), shortest(board)
        lengths.add(length)
        assert entry >> WAY_BITS == (length or HOPELESS), board.map_code
        if length:
            ways = {move for move, after in board.neighbours() if shortest(after) == length - 1}
            assert {move for i, move in enumerate("UDLR") if entry >> i & 1} == ways
    assert len(lengths) > 5


@pytest.mark.parametrize("size", [2, 3, 4])
def test_with_several_colours_no_entry_is_more_than_its_group_needs(size):
    code = "RBW.#..~..#.../R#.^..#.#.w.#./...#_..r.T#.../.b....%......#"
    spots, entries = table_of(Board.parse(code), size)
    assert spots.total > 128
    gaps = []
    for group, board in random_groups(code, spots, size, 150):
        if length := shortest(board):
            gaps.append(length - (entry_of(entries, group) >> WAY_BITS))
    assert min(gaps) == 0
    assert gaps.count(0) > len(gaps) / 2 > 25


def test_two_on_one_cell_are_hopeless():
    spots, entries = table_of(Board.parse("RW.w./.#.rT"), 3)
    for group in combinations_with_replacement(range(1, spots.total), 3):
        if len({cell_of(spots.pikmin[spot]) for spot in group}) < 3:
            assert entry_of(entries, group) >> WAY_BITS == HOPELESS


def test_a_table_is_the_same_on_any_number_of_cores():
    board = Board.parse("RBW.#..~..#.../R#.^..#.#.w.#./...#_..r.T#.../.b....%......#")
    one, *others = (table_of(board, 3, jobs=jobs)[1] for jobs in (1, 2, 3, 4))
    assert all(np.array_equal(one, other) for other in others)
