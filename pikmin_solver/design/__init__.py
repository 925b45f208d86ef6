"""Designing stages: change a board, solve it again, and keep what makes a better puzzle."""

from pikmin_solver.design.designer import Design, design
from pikmin_solver.design.wishes import Wishes, parse_colours, parse_tiles

__all__ = ["Design", "Wishes", "design", "parse_colours", "parse_tiles"]
