"""Reading routes as people write them."""

import re
import unicodedata

from pikmin_solver.errors import BadInput
from pikmin_solver.puzzle.rules import DIRECTIONS

MAX_MOVES = 10_000
MAX_MOVES_TEXT = 20 * MAX_MOVES
ARROWS = "↑↓←→"

_SPELLINGS = {
    symbol: move
    for symbols in (DIRECTIONS, DIRECTIONS.lower(), ARROWS, "上下左右")
    for symbol, move in zip(symbols, DIRECTIONS, strict=True)
}
_RUN = re.compile(r"([0-9]+)([^\s,、]?)|([^\s,、])")


def parse_moves(text: str) -> str:
    """Plain `UDLR` from letters in either case, arrows or 上下左右, with runs such as `3R`."""
    too_many = BadInput(f"too many moves: the limit is {MAX_MOVES:,}")
    if len(text) > MAX_MOVES_TEXT:
        raise too_many
    moves = ""
    for run in _RUN.finditer(unicodedata.normalize("NFKC", text)):
        digits, symbol = run[1] or "1", run[2] or run[3]
        if symbol is None:
            raise BadInput(
                f"moves, character {run.start() + 1}: a count goes before its direction, as in 3R"
            )
        if symbol not in _SPELLINGS:
            raise BadInput(
                f"moves, character {run.end()}: {symbol!r} is not a move; use U, D, L and R"
            )
        if len(digits) > len(str(MAX_MOVES)) or len(moves) + int(digits) > MAX_MOVES:
            raise too_many
        moves += _SPELLINGS[symbol] * int(digits)
    return moves
