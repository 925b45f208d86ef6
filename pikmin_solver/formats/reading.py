"""From the bytes of one file to its stages. Cards and text are told apart by content."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from pikmin_solver.errors import BadInput
from pikmin_solver.formats.files import cannot, read_limited
from pikmin_solver.formats.stage import MAX_TITLE, Stage, Unreadable, harmless, what_is_missing
from pikmin_solver.puzzle.board import Board
from pikmin_solver.puzzle.layout import find_boards

ENCODINGS = ["utf_8", "utf_16", "cp932"]  # cp932 is the Shift-JIS of Japanese Excel
UNRECOGNISED = (
    "unrecognised: neither a card dump (.raw or .bin) nor text in UTF-8, Shift-JIS or UTF-16 "
    "with a byte-order mark; save a spreadsheet as CSV UTF-8"
)

# Told of each card that holds no Marching level, where such a card is no error.
PassOver = Callable[[str], None]


class _Found(NamedTuple):
    board: Board
    place: str
    title: str = ""
    number: int | None = None


def read_file(path: Path, pass_over: PassOver | None = None) -> list[Stage | Unreadable]:
    """Every board of a stage file, sheet or card dump. A bad one does not hide the others."""
    name = harmless(str(path))
    try:
        with path.open("rb") as file:
            return read_data(read_limited(file), name, pass_over)
    except OSError as error:
        return [Unreadable(name, str(cannot("read", path, error)))]
    except BadInput as error:
        return [Unreadable(name, f"{name}: {error}")]


def read_data(
    data: bytes, name: str, pass_over: PassOver | None = None
) -> list[Stage | Unreadable]:
    # Every dump has zero bytes, so most text is spared the card reader's start-up.
    if b"\0" in data and (found := _in_dump(data, pass_over)) is not None:
        return _stages(found, name)
    from charset_normalizer import from_bytes

    # A board is in no language, so the library's scores mean nothing: the first that fits wins.
    readings = from_bytes(data, cp_isolation=ENCODINGS, threshold=float("inf"))
    text = min(readings, key=lambda reading: ENCODINGS.index(reading.encoding), default=None)
    if text is None or "\0" in str(text):
        return [Unreadable(name, f"{name}: {UNRECOGNISED}")]
    return read_text(str(text), name)


def read_text(text: str, name: str) -> list[Stage | Unreadable]:
    try:
        found = list(_in_text(text))
    except BadInput as error:
        found = [error]
    return _stages(found or [BadInput("it holds no board")], name)


def _in_text(text: str) -> Iterator[_Found | BadInput]:
    for draft in find_boards(text):
        try:
            yield _Found(Board.from_draft(draft), f"line {draft.line}, column 1", draft.title)
        except BadInput as error:
            yield error.with_traceback(None)


def _in_dump(data: bytes, pass_over: PassOver | None) -> list[_Found | BadInput] | None:
    from pikmin_solver.formats.cards import read_dump
    from pikmin_solver.formats.cards.errors import CardError, Fault
    from pikmin_solver.formats.cards.levels import crop

    items = read_dump(data)
    if items is None:
        return None
    found: list[_Found | BadInput] = []
    others: list[CardError] = []
    for item in items:
        if not isinstance(item, CardError):
            found.append(_Found(crop(item.board), "bad level", number=item.number))
        elif item.fault in (Fault.NO_MARCHING_LEVEL, Fault.NOT_PIKMIN):
            others.append(item)
        else:
            found.append(item)
    pikmin_cards = [other for other in others if other.fault is Fault.NO_MARCHING_LEVEL]
    if pass_over and (found or pikmin_cards):
        for other in others:
            pass_over(str(other))
        return found
    return found or [(pikmin_cards or others)[0]]


def _stages(found: list[_Found | BadInput], source: str) -> list[Stage | Unreadable]:
    stages: list[Stage | Unreadable] = []
    for level, item in enumerate(found, 1):
        name = f"{source}#{level}" if len(found) > 1 else source
        if isinstance(item, BadInput):
            stages.append(Unreadable(name, f"{name}: {item}"))
        elif missing := what_is_missing(item.board):
            hint = " (an empty line ends a board)" if len(found) > 1 and not item.number else ""
            cause = f"the board has no {missing}{hint}"
            stages.append(Unreadable(name, f"{name}: {item.place}: {cause}"))
        else:
            title = harmless(item.title).strip()[:MAX_TITLE]
            stages.append(Stage(name, item.board, title, item.number, source))
    return stages
