"""Shortest routes in Tekuteku Pikmin, with proof."""

from pikmin_solver.errors import BadInput, PikminLost
from pikmin_solver.formats.collection import load_stage
from pikmin_solver.puzzle.board import Board
from pikmin_solver.search import Progress, Result, solve, solve_all

__version__ = "0.1.0"

__all__ = [
    "BadInput",
    "Board",
    "PikminLost",
    "Progress",
    "Result",
    "load_stage",
    "solve",
    "solve_all",
]
