"""A game in progress, and a route as the game that it plays."""

from collections.abc import Iterator
from typing import NamedTuple

from pikmin_solver.errors import PikminLost
from pikmin_solver.puzzle.board import Board


class Turn(NamedTuple):
    """Where some moves have led. After a loss, `board` is as it was before the last move."""

    board: Board
    moves: str = ""
    loss: PikminLost | None = None

    @property
    def over(self) -> bool:
        return self.loss is not None or self.board.cleared

    def press(self, move: str) -> "Turn":
        moves = self.moves + move
        try:
            return Turn(self.board.follow(move), moves)
        except PikminLost as loss:
            loss.move = len(moves)
            return Turn(self.board, moves, loss)


def turns(board: Board, route: str) -> Iterator[Turn]:
    """The start, then a turn for each press up to a clear or a loss."""
    yield (turn := Turn(board))
    for move in route:
        if turn.over:
            return
        yield (turn := turn.press(move))


class Game:
    """A restart is a step like any other, so one made by mistake can be undone."""

    def __init__(self, board: Board) -> None:
        self._history = [Turn(board)]

    @property
    def turn(self) -> Turn:
        return self._history[-1]

    def press(self, move: str) -> None:
        if not self.turn.over:
            self._history.append(self.turn.press(move))

    def undo(self) -> None:
        if len(self._history) > 1:
            self._history.pop()

    def restart(self) -> None:
        if self.turn.moves:
            self._history.append(self._history[0])
