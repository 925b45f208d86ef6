"""What the commands have to tell, before it is put into words, JSON or CSV."""

from collections import deque
from dataclasses import dataclass
from typing import Literal

from pikmin_solver.errors import PikminLost
from pikmin_solver.formats.stage import Stage
from pikmin_solver.play.game import turns
from pikmin_solver.puzzle.board import Board
from pikmin_solver.puzzle.tiles import GROUND, ROCK, TILE_NAMES, TREASURE
from pikmin_solver.search import Result

Limit = Literal["time", "memory", "interrupt"]
Distances = dict[int, dict[tuple[int, int], int]]  # by colour, then (row, column)


@dataclass(frozen=True)
class Playthrough:
    """Moves played on a board, up to the clear or a loss."""

    moves: str
    played: int  # the moves that took effect, not counting one that lost a Pikmin
    final: Board
    loss: PikminLost | None

    @classmethod
    def of(cls, board: Board, moves: str) -> "Playthrough":
        (last,) = deque(turns(board, moves), maxlen=1)
        return cls(moves, len(last.moves) - bool(last.loss), last.board, last.loss)

    @property
    def status(self) -> Literal["cleared", "lost", "unfinished"]:
        return "lost" if self.loss else "cleared" if self.final.cleared else "unfinished"


@dataclass(frozen=True)
class Answer:
    """A search of a stage, from wherever the moves of `--after` left it."""

    stage: Stage
    after: Playthrough
    result: Result
    stopped_by: Limit | None  # what ended it before the proof


def special_tiles(board: Board) -> list[str]:
    """The names of the tiles present, but for those that every stage has."""
    tiles = set().union(*board.tiles) - {GROUND, ROCK, TREASURE}
    return list(dict.fromkeys(TILE_NAMES[tile] for tile in sorted(tiles)))
