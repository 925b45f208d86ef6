"""A sketch for those who bring none: a symmetric floor plan with a rock perimeter."""

from itertools import product

from pikmin_solver.design.dice import Dice
from pikmin_solver.design.geometry import count_pinches, count_rooms, mirrors, painted, places
from pikmin_solver.puzzle.board import Board
from pikmin_solver.puzzle.tiles import GROUND, ROCK

BLOCKS = ((1, 1), (1, 2), (2, 1), (1, 3), (3, 1), (2, 2), (1, 4))  # height and width
ATTEMPTS = 60


def draw_outline(width: int, height: int, least_floor: int, dice: Dice) -> Board:
    """Set mirrored blocks of rock in an empty room, until about a quarter of it is taken."""
    inside = list(product(range(1, height - 1), range(1, width - 1)))
    board = painted(Board((bytes([ROCK]) * width,) * height, ()), inside, GROUND)
    across, turn, down = mirrors(board)
    chosen = dice.pick([[across], [across], [across, down], [across, down], [turn]])
    least_floor = max(least_floor, len(inside) * 3 // 4)
    for attempt in range(ATTEMPTS):
        # The first block takes a corner, so that not every outline is a rectangle.
        top, left = dice.pick(inside) if attempt else inside[0]
        rows, columns = dice.pick(BLOCKS)
        block = list(
            product(range(top, min(top + rows, height)), range(left, min(left + columns, width)))
        )
        for mirror in chosen:
            block += [mirror(place) for place in block]
        trial = painted(board, block, ROCK)
        floor = places(trial, [GROUND])
        if len(floor) >= least_floor and count_rooms(floor) == 1 and not count_pinches(trial):
            board = trial
    return board
