"""How much of the wear tells two blurred positions apart, besides their spots.

Blurring a rock that is about to be met sends Pikmin where none can really go. Keeping such rocks
apart saves more false places than it adds nodes, but a wider focus does not.
"""

from typing import NamedTuple

import numpy as np

from pikmin_solver.native import Words, compiled, wide
from pikmin_solver.puzzle.rules import ARRIVED, cell_of, place_of
from pikmin_solver.search.positions.keys import WORD_BITS, KeyFormat
from pikmin_solver.search.positions.spots import Spots
from pikmin_solver.search.positions.workbench import Workbench
from pikmin_solver.search.sifting.blur import Blur, at_least

STEPS, HITS_LEFT = 1, 1


class Focus(NamedTuple):
    """A cell's hits are shown if it is in a Pikmin's sight, and has surely taken enough."""

    sight: Words  # by spot, then word of a key: a mask of fields
    enough: Words  # by word of a key


def no_focus(spots: Spots, keys: KeyFormat) -> Focus:
    return Focus(np.zeros(spots.total * keys.words, np.uint32), np.zeros(keys.words, np.uint32))


def plan_focus(spots: Spots, keys: KeyFormat) -> Focus:
    """On the cells within STEPS of a Pikmin that have at most HITS_LEFT to take."""
    rows, columns = np.array(
        [place_of(cell_of(each)) for each in spots.pikmin[: spots.total].tolist()]
    ).T
    focus = no_focus(spots, keys)
    sight = focus.sight.reshape(-1, keys.words)
    for field in range(keys.fields):
        word, shift = divmod(int(keys.offsets[field]), WORD_BITS)
        row, column = place_of(int(keys.cells[field]))
        sight[abs(rows - row) + abs(columns - column) <= STEPS, word] |= keys.masks[field]
        focus.enough[word] |= max(int(keys.hits[field]) - HITS_LEFT, 0) << shift
    sight[ARRIVED] = 0
    return focus


@compiled
def shown_wear(keys: KeyFormat, blur: Blur, focus: Focus, bench: Workbench, word: int) -> int:
    """Of the position that a press has made, with its spots listed."""
    in_sight, least = 0, wide(bench.terrain.wear[word]) - wide(bench.doubt[word])
    for i in range(keys.crowd):
        in_sight |= focus.sight[bench.spots[i] * keys.words + word]
    return least & in_sight & at_least(blur, word, least, wide(focus.enough[word]))
