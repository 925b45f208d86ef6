"""What a BOARD argument means: a stage number or range, standard input, a file or a `map_code`."""

import os
import re
import sys
from pathlib import Path

from pikmin_solver.errors import BadInput
from pikmin_solver.formats.collection import stages_between
from pikmin_solver.formats.files import read_limited
from pikmin_solver.formats.reading import read_data, read_file, read_text
from pikmin_solver.formats.stage import Stage, Unreadable, harmless
from pikmin_solver.puzzle.notation import characters, mostly_symbols

_NUMBERS = re.compile(r"(\d{1,18})(?:-(\d{1,18}))?")
_FILE_ENDING = re.compile(r"\.(?:txt|tsv|csv|raw|bin|payload|xlsx?|sav)(?:#\d+)?$", re.IGNORECASE)


def read_boards(
    argument: str, stages: Path | None = None, level: int | None = None
) -> list[Stage | Unreadable]:
    """The boards that `argument` stands for, or only the one at `level`, counted from 1."""
    if numbers := _NUMBERS.fullmatch(argument):
        name = f"stages {argument}" if numbers[2] else f"stage {argument}"
        try:
            found = stages_between(int(numbers[1]), int(numbers[2] or numbers[1]), stages)
        except BadInput as error:
            return [Unreadable(name, str(error))]
    elif argument == "-":
        name = "stdin"
        found = _from_stdin(name)
    elif os.path.isdir(argument):  # noqa: PTH112 (Path raises on a map_code too long for a name)
        name = harmless(argument)
        return [Unreadable(name, f"{name} is a folder: name a file, or use --stages or `import`")]
    elif os.path.exists(argument):  # noqa: PTH110
        name = harmless(argument)
        found = read_file(Path(argument))
    else:
        name = "map_code"
        found = _from_code(argument, name)
    if level is None or (len(found) == 1 and isinstance(found[0], Unreadable)):
        return found
    if not 1 <= level <= len(found):
        return [Unreadable(name, f"{name} has no level {level}: it has {len(found)}")]
    return [found[level - 1]]


def _from_stdin(name: str) -> list[Stage | Unreadable]:
    try:
        return read_data(read_limited(sys.stdin.buffer) if sys.stdin else b"", name)
    except (BadInput, OSError) as error:
        return [Unreadable(name, f"{name}: {error}")]


def _likely_slip(argument: str) -> str:
    if level := re.search(r"\.\w+#(\d{1,6})$", argument):
        return f"; to pick a board from a file, write --level {level[1]}"
    is_rectangle = "/" in argument and len(set(map(len, argument.split("/")))) == 1
    return ", and too few board symbols for a map code" if is_rectangle else ""


def _from_code(argument: str, name: str) -> list[Stage | Unreadable]:
    found = read_text(argument, name)
    if isinstance(first := found[0], Stage) or "\n" in argument:
        return found
    cells = characters(argument)
    if _FILE_ENDING.search(argument) or not mostly_symbols(cells):
        path = harmless(argument)[:300]
        return [Unreadable(path, f"{path or repr(path)}: no such file{_likely_slip(argument)}")]
    if not {"#", "岩"} & set(cells) and not (set("RBYPW") & set(cells) and "T" in cells):
        # With so little of a board in it, this may be a path such as `../b2`.
        return [Unreadable(name, f"{first.message} (as a path: no such file)")]
    return found
