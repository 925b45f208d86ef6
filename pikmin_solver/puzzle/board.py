"""A whole position, as an immutable value."""

from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from pikmin_solver.errors import BadInput, PikminLost
from pikmin_solver.puzzle import rules
from pikmin_solver.puzzle.layout import Draft, find_boards
from pikmin_solver.puzzle.moves import parse_moves
from pikmin_solver.puzzle.tiles import (
    COLOUR_NAMES,
    COLOURS,
    MAX_HEIGHT,
    MAX_PIKMIN,
    MAX_WIDTH,
    ROCK,
    TILE_SYMBOLS,
    can_stand,
    cell_symbol,
    why_cannot_stand,
    with_article,
)


class Pikmin(NamedTuple):
    """Rows and columns count from 0."""

    row: int
    column: int
    colour: int


@dataclass(frozen=True, repr=False)
class Board:
    """The tiles, one `bytes` a row, and the Pikmin in reading order. Always a legal position."""

    tiles: tuple[bytes, ...]
    pikmin: tuple[Pikmin, ...]

    def __post_init__(self) -> None:
        object.__setattr__(self, "pikmin", tuple(sorted(self.pikmin)))
        self._check_tiles()
        self._check_pikmin()

    @classmethod
    def parse(cls, text: str) -> "Board":
        """Read a `map_code`, or the text of one board."""
        drafts = list(islice(find_boards(text), 2))
        if not drafts:
            raise BadInput("the text holds no board")
        board, *others = map(cls.from_draft, drafts)
        if others:
            raise BadInput(f"line {drafts[1].line}, column 1: a second board; expected one")
        return board

    @classmethod
    def from_draft(cls, draft: Draft) -> "Board":
        tiles, pikmin = draft.position()
        return cls(tiles, tuple(map(Pikmin._make, pikmin)))

    @property
    def width(self) -> int:
        return len(self.tiles[0])

    @property
    def height(self) -> int:
        return len(self.tiles)

    @property
    def cleared(self) -> bool:
        return not self.pikmin

    @property
    def map_code(self) -> str:
        return "/".join("".join(cell_symbol(*cell) for cell in row) for row in self.cells())

    def __str__(self) -> str:
        return self.map_code.replace("/", "\n")

    def __repr__(self) -> str:
        return f"Board.parse({self.map_code!r})"

    def cells(self) -> list[list[tuple[int, int | None]]]:
        """Row by row, each cell's tile and the colour of the Pikmin on it, if any."""
        colours = {(row, column): colour for row, column, colour in self.pikmin}
        return [
            [(tile, colours.get((row, column))) for column, tile in enumerate(tiles)]
            for row, tiles in enumerate(self.tiles)
        ]

    def play(self, moves: str) -> "Board":
        """The position after `moves`, in any notation. Raises PikminLost on a loss."""
        return self.follow(parse_moves(moves))

    def follow(self, route: str) -> "Board":
        """As `play`, for a plain `UDLR` route of any length."""
        tiles, pikmin = self.grid()
        for number, move in enumerate(route, 1):
            pikmin = _press(tiles, pikmin, move, number)
        return self._from_grid(tiles, pikmin)

    def grid(self) -> tuple[bytearray, list[int]]:
        """The tiles and the Pikmin in the form that the rules work on."""
        tiles = bytearray([ROCK]) * rules.CELLS
        for row, row_tiles in enumerate(self.tiles):
            start = rules.cell_at(row, 0)
            tiles[start : start + self.width] = row_tiles
        return tiles, [
            rules.pikmin_at(rules.cell_at(row, column), colour)
            for row, column, colour in self.pikmin
        ]

    def _from_grid(self, tiles: bytearray, pikmin: list[int]) -> "Board":
        starts = (rules.cell_at(row, 0) for row in range(self.height))
        return Board(
            tuple(bytes(tiles[start : start + self.width]) for start in starts),
            tuple(map(_decode, pikmin)),
        )

    def _check_tiles(self) -> None:
        if not self.tiles or not self.width or any(len(row) != self.width for row in self.tiles):
            raise BadInput("a board is a rectangle of at least one cell")
        if self.width > MAX_WIDTH or self.height > MAX_HEIGHT:
            raise BadInput(
                f"the board is {self.width} by {self.height}; "
                f"the limit is {MAX_WIDTH} by {MAX_HEIGHT}"
            )
        if max(map(max, self.tiles)) >= len(TILE_SYMBOLS):
            raise BadInput("the board holds an unknown tile")

    def _check_pikmin(self) -> None:
        if len(self.pikmin) > MAX_PIKMIN:
            raise BadInput(f"the board has {len(self.pikmin)} Pikmin; the limit is {MAX_PIKMIN}")
        previous = None
        for row, column, colour in self.pikmin:
            if not (0 <= row < self.height and 0 <= column < self.width and colour in COLOURS):
                fault = "a Pikmin is off the board or has no known colour"
            elif (row, column) == previous:
                fault = "two Pikmin share a cell"
            elif not can_stand(colour, tile := self.tiles[row][column]):
                fault = why_cannot_stand(colour, tile)
            else:
                previous = row, column
                continue
            raise BadInput(f"row {row + 1}, column {column + 1}: {fault}")


def _decode(pikmin: int) -> Pikmin:
    return Pikmin(*rules.place_of(rules.cell_of(pikmin)), rules.colour_of(pikmin))


def _press(tiles: bytearray, before: list[int], move: str, number: int) -> list[int]:
    after = before.copy()
    direction = rules.DIRECTIONS.index(move)
    if not rules.press(tiles, bytearray(rules.CELLS), before, len(before), direction, after):
        lost = next(i for i, pikmin in enumerate(after) if pikmin < rules.ARRIVED)
        row, column, colour = _decode(before[lost])
        cause = with_article(tiles[-after[lost]])
        raise PikminLost(number, COLOUR_NAMES[colour], row + 1, column + 1, cause)
    return sorted(pikmin for pikmin in after if pikmin != rules.ARRIVED)
