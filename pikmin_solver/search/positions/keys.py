"""Positions packed into a few 32-bit words, sized to the board.

A key is the sorted spots of the Pikmin, with ARRIVED in front for those that are home, and then a
field for the hits that each soft rock and Bulborb has taken. Equal keys are equal positions.

Searches pass positions around as records: a key, then g, then a link to the parent.
"""

from typing import NamedTuple

import numpy as np

from pikmin_solver.native import Bytes, Int16s, Words, compiled, wide
from pikmin_solver.puzzle.rules import CELLS
from pikmin_solver.puzzle.tiles import GROUND, SOFT_ROCK, TILE_NAMES
from pikmin_solver.search.positions.spots import Spots

WORD_BITS = 32
WORD_MASK = (1 << WORD_BITS) - 1
G, LINK, EXTRA_WORDS = range(3)  # in a record, counted from the end of its key
G_BITS = 28  # above g there is a bit for each direction that is sure to go over the limit on f
MIXER = np.uint64(0x9E3779B97F4A7C15)  # the golden ratio; unsigned, as only those may overflow


class KeyFormat(NamedTuple):
    crowd: int  # the number of Pikmin at the start
    spot_bits: int
    words: int
    fields: int  # one for each cell that can wear down; none straddles two words
    # By field, and then one of no bits for all other cells:
    cells: Int16s
    offsets: Int16s  # its first bit
    masks: Words  # its bits within their word
    hits: Int16s  # those that leave ground
    field_of_cell: Int16s
    tiles: Bytes  # the grid at the start


def plan_keys(spots: Spots, crowd: int) -> KeyFormat:
    spot_bits = (spots.total - 1).bit_length()
    changing = np.flatnonzero(spots.tiles != spots.worn).tolist()
    cells, offsets, hits, field_of_cell = np.zeros((4, CELLS), np.int16)
    field_of_cell[:], hits[len(changing)] = len(changing), len(TILE_NAMES)
    masks, offset = np.zeros(len(changing) + 1, np.uint32), crowd * spot_bits
    for field, cell in enumerate(changing):
        most = max(int(spots.tiles[cell]) - SOFT_ROCK, 1)
        bits = most.bit_length()
        if offset % WORD_BITS + bits > WORD_BITS:
            offset += -offset % WORD_BITS
        cells[field], offsets[field], hits[field], field_of_cell[cell] = cell, offset, most, field
        masks[field] = ((1 << bits) - 1) << offset % WORD_BITS
        offset += bits
    columns = cells, offsets, masks, hits, field_of_cell, spots.tiles
    return KeyFormat(crowd, spot_bits, -(-offset // WORD_BITS), len(changing), *columns)


def has_soft_rocks(keys: KeyFormat) -> bool:
    """Whether any is within reach."""
    return bool(keys.tiles[keys.cells[: keys.fields]].max(initial=0) > SOFT_ROCK)


@compiled
def spot_in(keys: KeyFormat, records: Words, at: int, index: int) -> int:
    """Reading a word past the key is safe, as g follows it."""
    offset = index * keys.spot_bits
    both = wide(records[at + (offset >> 5)]) | wide(records[at + (offset >> 5) + 1]) << WORD_BITS
    return both >> (offset & 31) & ((1 << keys.spot_bits) - 1)


@compiled
def g_in(records: Words, at: int, words: int) -> int:
    return wide(records[at + words + G]) & ((1 << G_BITS) - 1)


@compiled
def placement_words(keys: KeyFormat) -> int:
    return keys.crowd * keys.spot_bits + WORD_BITS - 1 >> 5


@compiled
def first_wear_word(keys: KeyFormat) -> int:
    return keys.crowd * keys.spot_bits >> 5 if keys.fields else keys.words


@compiled
def wear_in(keys: KeyFormat, records: Words, at: int, word: int) -> int:
    """A word of a key, from `first_wear_word` on, with its fields alone."""
    spot_bits = max(keys.crowd * keys.spot_bits - word * WORD_BITS, 0)
    return wide(records[at + word]) >> spot_bits << spot_bits


@compiled
def hits_in(keys: KeyFormat, word: int, field: int) -> int:
    """Given the word that has the field."""
    return wide(word & keys.masks[field]) >> (wide(keys.offsets[field]) & 31)


@compiled
def hits_taken(keys: KeyFormat, wear: Words, field: int) -> int:
    return hits_in(keys, wear[wide(keys.offsets[field]) >> 5], field)


@compiled
def set_hits(keys: KeyFormat, wear: Words, field: int, hits: int) -> None:
    offset, mask = wide(keys.offsets[field]), wide(keys.masks[field])
    wear[offset >> 5] = wide(wear[offset >> 5]) & ~mask | hits << (offset & 31) & mask


@compiled
def read_tile(keys: KeyFormat, wear: Words, cell: int) -> int:
    field = keys.field_of_cell[cell]
    hits = hits_taken(keys, wear, field)
    return GROUND if hits == keys.hits[field] else wide(keys.tiles[cell]) - hits


@compiled
def write_tile(keys: KeyFormat, wear: Words, cell: int, tile: int) -> None:
    field = keys.field_of_cell[cell]
    set_hits(keys, wear, field, min(wide(keys.tiles[cell]) - tile, keys.hits[field]))


@compiled
def pack(keys: KeyFormat, spots: Int16s, wear: Words, records: Words, at: int) -> None:
    pending = filled = word = 0
    for i in range(keys.crowd):
        pending |= spots[i] << filled
        filled += keys.spot_bits
        if filled >= WORD_BITS:
            records[at + word] = pending & WORD_MASK
            word, pending, filled = word + 1, pending >> WORD_BITS, filled - WORD_BITS
    for rest in range(word, keys.words):
        records[at + rest], pending = wear[rest] | pending, 0


@compiled
def hash_key(records: Words | Int16s, at: int, words: int) -> int:
    """63 well-mixed bits. They only say where to look: positions are told apart by whole keys."""
    code = np.uint64(0)
    for i in range(words):
        code = (code ^ code >> 29 ^ np.uint32(records[at + i])) * MIXER
    return int(np.int64((code ^ code >> 31) * MIXER >> 1))


@compiled
def same_key(first: Words, first_at: int, second: Words, second_at: int, words: int) -> bool:
    for i in range(words):  # noqa: SIM110 (Numba has no generator expressions)
        if first[first_at + i] != second[second_at + i]:
            return False
    return True


@compiled
def copy_words(source: Words, source_at: int, target: Words, target_at: int, words: int) -> None:
    for i in range(words):
        target[target_at + i] = source[source_at + i]
