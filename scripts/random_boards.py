"""Seeded random boards for the benchmarks. As a program: COUNT SEED prints hard ones."""

import random
import sys
from itertools import islice

from pikmin_solver import Board, solve

SIZES = [(15, 9), (22, 10), (30, 6), (11, 9), (20, 8), (13, 11), (15, 10), (24, 7)]


def random_board(rng, width, height, pikmin):
    """A board with a rock perimeter. It may well be unsolvable."""
    count = (width - 2) * (height - 2)
    colours = rng.sample("RBYPW", rng.choice([1, 2, 2, 3]))
    special = rng.sample("__^~*%@@rbypw1235", rng.randint(0, 5))
    cells = ["T", *rng.choices(colours, k=pikmin), *"#" * int(count * rng.uniform(0.2, 0.34))]
    cells += rng.choices(special, k=count // 14) if special else []
    cells = (cells + ["."] * count)[:count]
    rng.shuffle(cells)
    rows = ["".join(cells[start : start + width - 2]) for start in range(0, count, width - 2)]
    return Board.parse("/".join(["#" * width, *(f"#{row}#" for row in rows), "#" * width]))


def hard_boards(seed):
    """Boards on which the published method needs some tens of millions of expansions."""
    rng = random.Random(seed)
    while True:
        board = random_board(rng, *rng.choice(SIZES), rng.randint(8, 12))
        published = solve(board, algorithm="astar", heuristic="bfs", max_expanded=2_000_000)
        if published.proved:
            continue
        # Only the route's length is used, so that our own speed does not pick the boards.
        length = solve(board, max_expanded=1_000_000).length
        if length and 2 <= length - published.lower_bound <= 4:
            yield board


if __name__ == "__main__":
    count, seed = map(int, sys.argv[1:])
    for board in islice(hard_boards(seed), count):
        print(board.map_code)
