"""Finding the boards in a text: which lines are rows, and which are titles, headers or comments."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from pikmin_solver.errors import BadInput
from pikmin_solver.puzzle.notation import (
    SEPARATORS,
    Position,
    Row,
    all_symbols,
    characters,
    counts_up,
    mostly_symbols,
    read_rows,
    split_row,
)

MAX_LINES = 300_000
MAX_LINE_LENGTH = 5_000

_PADDING = SEPARATORS + " \u00a0\u3000，；｜"
_INVISIBLE = re.compile("[\ufeff\u200b\x1a]")  # byte-order mark, zero-width space, DOS end of file
_HEADER = re.compile(r"(?:# )?((?:[^\W\d]|[ -]){1,40})[:：](.*)")
_TITLE_KEYS = ("title", "タイトル")
_SIZE_LINE = re.compile(r"(?:[縦横]{0}\d+{0}(?:マス{0})?)+".format(f'[ :"{SEPARATORS}]*'))
# Excel's separator hint, and a Markdown table's rule or code fence.
_MARKUP = re.compile(r"sep=.?|(?=.*\|)(?=.*---)[-:| ]+|```\w*")


class Draft(NamedTuple):
    """One board's lines, not yet checked. A title that no board follows has no rows."""

    title: str
    line: int
    rows: list[Row]

    def position(self) -> Position:
        """Raises BadInput with the line, column and cause of a fault."""
        if not self.rows:
            raise BadInput(
                f"line {self.line}, column 1: {self.title[:40]!r} is not a row of board symbols, "
                "and no board follows it"
            )
        return read_rows(self.rows)


def find_boards(text: str) -> Iterator[Draft]:
    """Every board of a stage file, sheet or `map_code`. Raises BadInput only past a limit."""
    lines = _lines(text)
    title, title_line = "", 0
    rows: list[Row] = []
    for number, raw in enumerate(lines, 1):
        line = unicodedata.normalize("NFKC", raw)
        row, words = split_row(line, number), _unpadded(line)
        if _is_comment(line, row, rows) or _MARKUP.fullmatch(line.strip()):
            continue
        key = _header_key(words)
        is_gap = not row.cells or bool(_SIZE_LINE.fullmatch(words))
        is_code = "/" in line and not key and mostly_symbols(characters(line))
        if rows and (is_gap or is_code or key in _TITLE_KEYS):
            yield Draft(title, rows[0].line, rows)
            title, rows = "", []
        if is_code:
            yield Draft(title, number, _code_rows(line, number))
            title = ""
        elif key in _TITLE_KEYS:
            title, title_line = re.split("[:：]", _unpadded(raw), maxsplit=1)[-1], number
            title = title.strip(_PADDING)
        elif is_gap or (key and not rows):
            continue
        elif rows or not _is_title(row, lines):
            rows.append(row)
        elif not title:
            title, title_line = _unpadded(raw), number
    if rows or title:
        yield Draft(title, rows[0].line if rows else title_line, rows)


def _lines(text: str) -> list[str]:
    # Text that has been through Windows twice ends its lines with CR CR LF.
    lines = _INVISIBLE.sub("", text).replace("\r\r\n", "\n").splitlines()
    if len(lines) > MAX_LINES:
        raise BadInput(f"too many lines: the limit is {MAX_LINES:,}")
    if max(map(len, lines), default=0) > MAX_LINE_LENGTH:
        number = lines.index(max(lines, key=len)) + 1
        raise BadInput(f"line {number} is too long: the limit is {MAX_LINE_LENGTH:,} characters")
    return lines


def _unpadded(line: str) -> str:
    """A line of words, without the empty cells and quotes that a spreadsheet puts around it."""
    words = line.strip(_PADDING)
    if words.startswith('"') and words.endswith('"'):
        return re.sub('"[,;\t]"', " ", words[1:-1]).replace('""', '"').strip(_PADDING)
    return words


def _header_key(words: str) -> str:
    """The key of a `key: value` line, in lower case. `RB:.T` is a mistyped row, and has none."""
    header = _HEADER.match(words)
    key = header[1].strip() if header else ""
    return key.casefold() if key and (key == "by" or not all_symbols(characters(key))) else ""


def _is_comment(line: str, row: Row, above: list[Row]) -> bool:
    if not line.lstrip().startswith(";"):
        return False
    in_sheet = bool(above) and above[-1].separator == ";"
    if row.separator != ";" or (len(row.cells) == 1 and "; " in line):
        return True
    return not (in_sheet or mostly_symbols(row.cells) or counts_up(row.cells))


def _is_title(row: Row, lines: list[str]) -> bool:
    """Fewer than half of its cells are symbols, whether or not separators divide them."""
    if row.separator and (mostly_symbols(row.cells) or counts_up(row.cells)):
        return False
    cells = characters("".join(row.cells))
    if not mostly_symbols(cells):
        # `oooB` on top of a board four wide is no word, but a row with the wrong sign for a tile.
        strangers = {cell for cell in cells if not all_symbols([cell])}
        return len(strangers) > 1 or len(_row_in(lines[row.line : row.line + 1]).cells) != len(
            cells
        )
    if all_symbols(cells):
        return False
    # Above a sheet, a word such as 宝島 is one cell, unless it is as long as the sheet is wide.
    below = _row_in(lines[index] for index in range(row.line, len(lines)))
    return bool(below.separator) and len(below.cells) != len(cells) and "".join(cells).isalnum()


def _row_in(lines: Iterable[str]) -> Row:
    """The first of these lines that is not empty, as cells."""
    return split_row(unicodedata.normalize("NFKC", next(filter(_unpadded, lines), "")), 0)


def _code_rows(line: str, number: int) -> list[Row]:
    rows, start = [], 1
    for text in line.split("/"):
        rows.append(split_row(text.strip(_PADDING + "\"'"), number, start + _indent(text)))
        start += len(text) + 1
    return rows


def _indent(text: str) -> int:
    return len(text) - len(text.lstrip(_PADDING + "\"'"))
