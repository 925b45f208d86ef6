"""The graph of all blurred routes. Each arrow is labelled with the wear that its press calls for.

A press goes the same way for all the wear within its label. So a path is a real route just if, for
every cell, the hits that the path itself has landed agree with each label along it.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from pikmin_solver.native import Words, compiled, wide
from pikmin_solver.search.engine import memory
from pikmin_solver.search.positions.keys import KeyFormat, first_wear_word, hits_in
from pikmin_solver.search.sifting.blur import range_words
from pikmin_solver.search.sifting.merger import Depth
from pikmin_solver.search.sifting.merging import HEAD, LABEL, LINK, parents_in

HOME = 0  # the node of the cleared board, at whatever depth
ARROW_BYTES = 40  # at most, while a graph is made or split; its label apart
MOST_ARROWS = 1 << 31


class Labels(NamedTuple):
    keys: KeyFormat
    width: int  # of a row
    table: Words  # the arrows of a sifting, with their labels (merging.py)


class Graph(NamedTuple):
    """Every arrow leads to a lower node, so the last node is the start."""

    nodes: int
    first: Words  # by node: its first arrow; the next node's ends them
    heads: Words  # by arrow: the node that it leads to
    rows: Words  # by arrow: its row of `labels`
    labels: Labels

    @property
    def nbytes(self) -> int:
        return sum(each.nbytes for each in (self.first, self.heads, self.rows, self.labels.table))


class Label(NamedTuple):
    """What an arrow says of one cell."""

    hits: int  # that the press lands
    allowed: int  # a bit for each number of hits that the cell may have taken before


def require_room(room: memory.Memory, arrows: int, held: int) -> None:
    """For a new graph, besides the `held` bytes."""
    room.require(memory.SIEVE, held + ARROW_BYTES * arrows)
    if arrows > MOST_ARROWS:
        raise MemoryError


def make_graph(keys: KeyFormat, depths: Sequence[Depth], room: memory.Memory) -> Graph:
    """From a sifting that has labelled its arrows. It may have dead ends."""
    tables = [arrows for depth in reversed(depths) for arrows in depth.arrows]
    count, start = sum(map(len, tables)), HOME + 1
    require_room(room, count, 2 * sum(each.nbytes for each in tables))
    heads, tails = [], []
    for depth in reversed(depths):
        end = start + len(depth.places)
        nodes = np.arange(start, end, dtype=np.uint32)
        nodes[depth.cleared] = HOME
        heads += [nodes[arrows[:, HEAD]] for arrows in depth.arrows]
        tails += [end + parents_in(arrows) for arrows in depth.arrows]  # the parents come next
        start = end
    first = np.zeros(start + 2, np.uint32)
    np.cumsum(np.bincount(np.concatenate(tails)), out=first[1:])
    labels = Labels(keys, tables[0].shape[1], np.concatenate(tables).ravel())
    return Graph(start + 1, first, np.concatenate(heads), np.arange(count, dtype=np.uint32), labels)


@compiled
def direction_of(graph: Graph, arrow: int) -> int:
    return wide(graph.labels.table[wide(graph.rows[arrow]) * graph.labels.width + LINK]) & 3


@compiled
def label_of(graph: Graph, arrow: int, field: int) -> Label:
    keys, width, table = graph.labels
    at = wide(graph.rows[arrow]) * width + LABEL
    word = (wide(keys.offsets[field]) >> 5) - first_wear_word(keys)
    least = hits_in(keys, table[at + 2 * word], field)
    most = hits_in(keys, table[at + 2 * word + 1], field)
    hits = hits_in(keys, table[at + range_words(keys) + word], field)
    return Label(hits, (2 << most) - (1 << least) >> hits)
