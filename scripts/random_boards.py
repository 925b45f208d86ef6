"""Seeded random boards, like a busy card: rocks, a few special tiles, and one treasure."""

import random

from pikmin_solver import Board

SIZES = [(15, 9), (22, 10), (30, 6), (11, 9), (20, 8), (13, 11), (15, 10), (24, 7)]


def random_board(rng: random.Random, width: int, height: int, pikmin: int) -> Board:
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
