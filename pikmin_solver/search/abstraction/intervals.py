"""The interval abstraction (Cousot and Cousot, 1977) of wear.

An abstract state has the Pikmin's spots, and the least and the most hits that each cell has taken.
It stands for every position between those two, so merging two of them loses no route. A press from
it goes each way that it can go for any of those positions.
"""

from itertools import product
from typing import NamedTuple

import numpy as np

from pikmin_solver.native import Int16s, Words, compiled, wide
from pikmin_solver.puzzle.rules import COLOUR_BITS, cell_of, meet, stride_of
from pikmin_solver.puzzle.tiles import COLOURS, MAX_HITS, SOFT_ROCK
from pikmin_solver.search.positions.keys import (
    WORD_BITS,
    KeyFormat,
    first_wear_word,
    hits_taken,
    set_hits,
)
from pikmin_solver.search.positions.scratch import Scratch
from pikmin_solver.search.positions.spots import LONGEST_WALK, Spots
from pikmin_solver.search.positions.walks import last_worn_cell

ALL_ANSWERS = 1 << 61  # a series of answers is a binary fraction of this, the first answer highest
WIDEST_FIELD = MAX_HITS.bit_length()


class Intervals(NamedTuple):
    last_hits: int  # a rock with more hits to take than this meets a walk the same, however many
    tops: Words  # by word of a key: the highest bit of each field
    nearly_gone: Words  # likewise: the hits that leave one to take
    homeward: Words  # by spot, then word: the fields of the cells beside it, on the way home


def plan_intervals(keys: KeyFormat, spots: Spots, distances: Int16s) -> Intervals:
    tops, nearly_gone = np.zeros((2, keys.words), np.uint32)
    for field in range(keys.fields):
        word, shift = divmod(int(keys.offsets[field]), WORD_BITS)
        tops[word] |= 1 << (int(keys.masks[field]).bit_length() - 1)
        nearly_gone[word] |= int(keys.hits[field]) - 1 << shift
    homeward = np.zeros((spots.total, keys.words), np.uint32)
    every = np.arange(1, spots.total)
    for stride in map(stride_of, range(4)):
        ahead = spots.pikmin[every] + (stride << COLOUR_BITS)
        fields = keys.field_of_cell[ahead >> COLOUR_BITS]
        is_no_farther = distances[spots.spot_of[ahead]] <= distances[every]
        homeward[every, keys.offsets[fields] // WORD_BITS] |= keys.masks[fields] * is_no_farther
    return Intervals(_last_hits_that_matter(spots.switches), tops, nearly_gone, homeward.ravel())


def _last_hits_that_matter(switches: int) -> int:
    def hit(colour: int, distance: int, hits: int) -> tuple[int, int]:
        after, left = meet(colour, SOFT_ROCK + hits, switches, distance)
        return after, hits - max(left - SOFT_ROCK, 0)

    reach = range(1, LONGEST_WALK + 1)
    return max(
        hits * (hit(colour, distance, hits) != hit(colour, distance, MAX_HITS))
        for colour, distance, hits in product(COLOURS, reach, reach)
    )


@compiled
def at_least(intervals: Intervals, word: int, one: int, other: int) -> int:
    """A mask of the fields in which `one` has as many hits as `other`, for a whole word at once."""
    tops = wide(intervals.tops[word])
    lower_bits_suffice = (one | tops) - (other & ~tops)
    mask = (one & ~other | ~(one ^ other) & lower_bits_suffice) & tops
    for _ in range(WIDEST_FIELD - 1):
        mask |= mask >> 1 & ~tops
    return mask


@compiled
def precise_wear(keys: KeyFormat, intervals: Intervals, scratch: Scratch, word: int) -> int:
    """The precision: the next cells on the way home, if nearly gone, keep two states apart."""
    ahead, least = 0, wide(scratch.terrain.wear[word]) - wide(scratch.spread[word])
    for i in range(keys.crowd):
        ahead |= intervals.homeward[scratch.spots[i] * keys.words + word]
    return least & ahead & at_least(intervals, word, least, wide(intervals.nearly_gone[word]))


@compiled
def narrow(intervals: Intervals, scratch: Scratch, count: int, direction: int, answers: int) -> int:
    """Narrow the intervals in `scratch` until the press can go only one way.

    Each cell ahead that may be in its last hits poses a question: has it taken the most, or fewer?
    Returns the weight of the last answer used. Adding that to `answers` gives the next series.
    """
    keys, stride, weight = scratch.terrain.keys, stride_of(direction), ALL_ANSWERS
    for i in range(count):
        pikmin = wide(scratch.before[i])
        first, last = cell_of(pikmin) + stride, last_worn_cell(scratch.terrain, pikmin, stride)
        for steps in range(LONGEST_WALK if last else 0):
            field = keys.field_of_cell[last if steps else first]
            most = hits_taken(keys, scratch.parent_wear, field)
            spread = hits_taken(keys, scratch.spread, field)
            while (spread > 0) & (keys.hits[field] - most <= intervals.last_hits):
                weight >>= 1
                most, spread = (most - 1, spread - 1) if answers & weight else (most, 0)
                set_hits(keys, scratch.parent_wear, field, most)
                set_hits(keys, scratch.spread, field, spread)
    return weight


@compiled
def range_words(keys: KeyFormat) -> int:
    """A range is the least and the most of each word of wear in turn."""
    return 2 * (keys.words - first_wear_word(keys))


@compiled
def load_range(keys: KeyFormat, records: Words, at: int, scratch: Scratch) -> None:
    for word in range(first_wear_word(keys), keys.words):
        least, most = records[at], records[at + 1]
        scratch.parent_wear[word], scratch.spread[word] = most, most - least
        at += 2


@compiled
def store_range(keys: KeyFormat, scratch: Scratch, records: Words, at: int) -> None:
    """After a press. It has worn the least just as much as the most."""
    wear = scratch.terrain.wear
    for word in range(first_wear_word(keys), keys.words):
        records[at], records[at + 1] = wear[word] - scratch.spread[word], wear[word]
        at += 2


@compiled
def widen_range(
    keys: KeyFormat, intervals: Intervals, records: Words, at: int, others: Words, other_at: int
) -> None:
    """Make one range take in another."""
    for word in range(first_wear_word(keys), keys.words):
        least, other = wide(records[at]), wide(others[other_at])
        records[at] = least ^ (least ^ other) & at_least(intervals, word, least, other)
        most, other = wide(records[at + 1]), wide(others[other_at + 1])
        records[at + 1] = most ^ (most ^ other) & at_least(intervals, word, other, most)
        at, other_at = at + 2, other_at + 2
