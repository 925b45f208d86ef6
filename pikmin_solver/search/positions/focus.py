"""How much of the wear tells two blurred positions apart, besides their spots."""

from typing import NamedTuple

import numpy as np

from pikmin_solver.native import Words, compiled, wide
from pikmin_solver.puzzle.rules import ARRIVED, cell_of, place_of
from pikmin_solver.search.positions.blur import Blur, at_least
from pikmin_solver.search.positions.keys import WORD_BITS, KeyFormat
from pikmin_solver.search.positions.spots import Spots
from pikmin_solver.search.positions.workbench import Workbench


class Focus(NamedTuple):
    """A cell's hits are shown if it is in a Pikmin's sight, and has surely taken enough."""

    sight: Words  # by spot, then word of a key: a mask of fields
    enough: Words  # by word of a key


def plan_focus(spots: Spots, keys: KeyFormat, steps: int, hits_left: int) -> Focus:
    """On the cells within so many steps of a Pikmin that have at most so many hits to take."""
    rows, columns = np.array(
        [place_of(cell_of(each)) for each in spots.pikmin[: spots.total].tolist()]
    ).T
    sight, enough = np.zeros((spots.total, keys.words), np.uint32), np.zeros(keys.words, np.uint32)
    for field in range(keys.fields):
        word, shift = divmod(int(keys.offsets[field]), WORD_BITS)
        row, column = place_of(int(keys.cells[field]))
        sight[abs(rows - row) + abs(columns - column) <= steps, word] |= keys.masks[field]
        enough[word] |= max(int(keys.hits[field]) - hits_left, 0) << shift
    sight[ARRIVED] = 0
    return Focus(sight.ravel(), enough)


@compiled
def shown_wear(keys: KeyFormat, blur: Blur, focus: Focus, bench: Workbench, word: int) -> int:
    """Of the position that a press has made, with its spots listed."""
    in_sight, least = 0, wide(bench.terrain.wear[word]) - wide(bench.doubt[word])
    for i in range(keys.crowd):
        in_sight |= focus.sight[bench.spots[i] * keys.words + word]
    return least & in_sight & at_least(blur, word, least, wide(focus.enough[word]))
