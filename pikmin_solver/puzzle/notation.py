"""The symbols of a board: from one line of text to cells, and from rows of cells to a position."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from pikmin_solver.errors import BadInput
from pikmin_solver.puzzle import tiles
from pikmin_solver.puzzle.tiles import MAX_HEIGHT, MAX_PIKMIN, MAX_WIDTH

Position = tuple[tuple[bytes, ...], list[tuple[int, int, int]]]  # tiles; (row, column, colour)

SEPARATORS = "|,;、\t"
# The last pair is the wave dash, which a Mac types for a full-width tilde.
_JAPANESE = dict(zip("空岩壁穴宝火炎水電雷毒敵レブイパホ〜", ".##_T^^~**%@rbypw~", strict=True))

_TILES = {symbol: tile for tile, symbol in enumerate(tiles.TILE_SYMBOLS)} | {"0": tiles.ROCK}
_TILES |= {japanese: _TILES[symbol] for japanese, symbol in _JAPANESE.items()}
_PIKMIN = {
    symbol: colour
    for symbols in (tiles.PIKMIN_SYMBOLS, "赤青黄紫白")
    for colour, symbol in enumerate(symbols)
}
# Every spelling of a cell, with the tile in it and, where it has a Pikmin, that Pikmin's colour.
_COLOUR_OF = _PIKMIN | {f"({who}{tile})": _PIKMIN[who] for who in _PIKMIN for tile in _TILES}
_TILE_OF = (
    _TILES
    | {str(tile - tiles.SOFT_ROCK): tile for tile in tiles.SOFT_ROCKS}
    | {cell: _TILES.get(cell[2:-1], tiles.GROUND) for cell in _COLOUR_OF}
)

_CELL = re.compile(r"\([^()]{1,3}\)|.")
_SEPARATOR = re.compile(rf'[\s"{SEPARATORS}]')
_NUMBERED = re.compile(r"[^\W\d]{3} \d")  # "Stage 1" is a phrase, not two cells


class Row(NamedTuple):
    """A line's cells, less the empty ones at either end. Lines and columns count from 1."""

    line: int
    start: int  # the first cell's column
    cells: list[str]
    separator: str = ""

    def fault(self, index: int, cause: str) -> BadInput:
        """An error at a cell. A column is a cell in a sheet, and elsewhere a character."""
        column = self.start + (index if self.separator else sum(map(len, self.cells[:index])))
        return BadInput(f"line {self.line}, column {column}: {cause}")


def split_row(text: str, line: int, start: int = 1) -> Row:
    """Cut a line at whatever separates its cells."""
    if not _SEPARATOR.search(text):
        return Row(line, start, _CELL.findall(text))
    body = text.strip()
    separator = max(SEPARATORS, key=body.count)
    if separator in body or body.startswith('"'):
        reader = csv.reader([text], delimiter=separator, skipinitialspace=True)
        fields = [field.strip() for field in next(reader)]
        filled = [index for index, field in enumerate(fields) if field]
        if not filled:
            return Row(line, start, [], separator)
        body = fields[filled[0]]
        if len(filled) > 1 or body in _TILE_OF:
            return Row(line, start + filled[0], fields[filled[0] : filled[-1] + 1], separator)
    words = body.split()
    if counts_up(words) or (words[1:] and mostly_symbols(words) and not _NUMBERED.search(body)):
        return Row(line, start, words, " ")
    return Row(line, start + max(text.find(body), 0), _CELL.findall(body))


def characters(text: str) -> list[str]:
    """The cells of `text` if nothing separates them."""
    return _CELL.findall(_SEPARATOR.sub("", text).replace("/", ""))


def all_symbols(cells: Iterable[str]) -> bool:
    return all(cell in _TILE_OF for cell in cells)


def mostly_symbols(cells: Iterable[str]) -> bool:
    """Whether at least half of the filled cells are symbols."""
    known = [cell in _TILE_OF for cell in cells if cell.strip()]
    return 2 * sum(known) >= len(known) > 0


def counts_up(cells: Sequence[str]) -> bool:
    """Whether the cells could be a sheet's own numbering."""
    return len(cells) > 1 and any(
        all(cell == str(number) for number, cell in enumerate(cells, first))
        for first in ((0, 1) if len(cells) > 2 else (1,))
    )


def read_rows(rows: Sequence[Row]) -> Position:
    """The position that the rows spell. Raises BadInput at the place of the first fault."""
    if rows[0].separator:
        _refuse_numbering(rows)
    grid, pikmin = [], []
    for y, row in enumerate(rows):
        if y == MAX_HEIGHT:
            raise row.fault(0, f"the board has {len(rows)} rows; the limit is {MAX_HEIGHT}")
        try:
            grid.append(bytes([_TILE_OF[cell] for cell in row.cells]))
        except KeyError as unknown:
            cell = unknown.args[0]
            hint = "; if the line is a title, start it with 'title:'" if y == 0 else ""
            raise row.fault(row.cells.index(cell), _why_unknown(cell, hint)) from None
        if (width := len(row.cells)) > MAX_WIDTH:
            raise row.fault(MAX_WIDTH, f"the row has {width} cells; the limit is {MAX_WIDTH}")
        for x, cell in enumerate(row.cells):
            if cell in _COLOUR_OF:
                pikmin.append((y, x, colour := _COLOUR_OF[cell]))
                if not tiles.can_stand(colour, tile := grid[y][x]):
                    raise row.fault(x, tiles.why_cannot_stand(colour, tile))
                if len(pikmin) > MAX_PIKMIN:
                    raise row.fault(x, f"too many Pikmin: the limit is {MAX_PIKMIN}")
    _refuse_ragged(rows)
    return tuple(grid), pikmin


def _why_unknown(cell: str, hint: str = "") -> str:
    if not cell.strip():
        return "an empty cell inside the board; ground is '.' or 空, and a hole is '_' or 穴"
    inside = cell.strip("()")
    if len(inside) == 2 and all(symbol in _PIKMIN for symbol in inside):
        return f"{cell!r} puts two Pikmin in one cell"
    if inside.isdecimal():
        return f"unknown symbol {cell[:20]!r}; soft rocks are 1 to 9 and (10) to ({tiles.MAX_HITS})"
    return f"unknown symbol {cell[:20]!r}{hint}"


def _refuse_numbering(rows: Sequence[Row]) -> None:
    columns = ("column", rows[0].cells), ("row", ["".join(row.cells[:1]) for row in rows])
    for what, cells in columns:
        if counts_up(cells):
            raise rows[0].fault(
                0,
                f"are {', '.join(cells[:3])}... {what} numbers? If so, delete them; "
                "if they are soft rocks, write the board without separators",
            )


def _refuse_ragged(rows: Sequence[Row]) -> None:
    """Blame the row that differs from most others."""
    sheet = [row for row in rows if row.separator.strip(" ")]
    if len({row.start for row in sheet}) > 1:
        usual = _commonest(row.start for row in sheet)
        row = next(row for row in sheet if row.start != usual)
        if row.start > usual:
            raise row.fault(usual - row.start, _why_unknown(""))
        raise row.fault(0, f"ragged row: the others start at column {usual}")
    widths = [len(row.cells) for row in rows]
    if min(widths) < max(widths):
        usual = _commonest(filter(None, widths))
        y = next(y for y, width in enumerate(widths) if width != usual)
        raise rows[y].fault(
            min(widths[y], usual),
            f"ragged row: row {y + 1} is {widths[y]} wide, "
            f"but row {widths.index(usual) + 1} is {usual}",
        )


def _commonest(values: Iterable[int]) -> int:
    return Counter(values).most_common(1)[0][0]
