"""Filling a stage folder from cards and sheets. Nothing in the folder is ever changed."""

import os
from collections.abc import Iterable, Iterator
from itertools import count
from pathlib import Path
from typing import NamedTuple

from pikmin_solver.formats.collection import numbered_files, read_stage
from pikmin_solver.formats.files import cannot, write_whole
from pikmin_solver.formats.stage import Stage, stage_text
from pikmin_solver.puzzle.board import Board

FIRST_FREE = 257  # a card's index byte gives at most 256


class Placed(NamedTuple):
    number: int
    is_new: bool


class StageFolder:
    """A folder to import into. It is made with its first stage."""

    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            files = numbered_files(path) if path.exists() else {}
        except OSError as error:
            raise cannot("read the stage folder", path, error) from None
        self._taken = set(files)  # even by a file that cannot be read
        self._free = (number for number in count(FIRST_FREE) if number not in self._taken)
        self._numbers: dict[Board, list[int]] = {}
        for number, paths in files.items():
            if isinstance(stage := read_stage(number, paths, path), Stage):
                self._numbers.setdefault(stage.board, []).append(number)

    def add(self, stage: Stage) -> Placed:
        """Store a stage under its card's number if that is free. Raises BadInput on a failure."""
        numbers = self._numbers.setdefault(stage.board, [])
        if stage.number is not None and stage.number not in self._taken:
            number = stage.number
        elif numbers:
            return Placed(stage.number if stage.number in numbers else numbers[0], is_new=False)
        else:
            number = next(self._free)
        try:
            self.path.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise cannot("make the folder", self.path, error) from None
        text = stage_text(stage.board, stage.title or Path(stage.name).name)
        write_whole(self.path / f"{number:02}.txt", text.encode())
        self._taken.add(number)
        numbers.append(number)
        return Placed(number, is_new=True)


def files_under(paths: Iterable[Path], out: Path) -> Iterator[Path]:
    """The paths, each folder replaced by the files in it at any depth, but for hidden ones.

    A folder that cannot be listed stands for itself, so that reading it reports why.
    """
    for path in paths:
        try:
            entries = sorted(path.iterdir())
        except OSError:
            yield path
            continue
        yield from files_under((entry for entry in entries if _is_wanted(entry, out)), out)


def _is_wanted(entry: Path, out: Path) -> bool:
    if entry.name.startswith(".") or entry.name.lower() in ("thumbs.db", "desktop.ini"):
        return False
    # A link to a folder could lead round in a circle.
    is_link_to_folder = os.path.islink(entry) and os.path.isdir(entry)  # noqa: PTH112, PTH114
    return not is_link_to_folder and os.path.realpath(entry) != os.path.realpath(out)
