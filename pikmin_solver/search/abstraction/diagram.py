"""A relaxed decision diagram of all abstract routes, whose edges are labelled with wear.

A press goes the same way for all the wear within its label. So a path is a real route just if, for
every cell, the hits that the path itself has landed agree with each label along it.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from pikmin_solver.native import Words, compiled, wide
from pikmin_solver.search.abstraction.forward import Depth
from pikmin_solver.search.abstraction.intervals import range_words
from pikmin_solver.search.abstraction.layers import HEAD, LABEL, RANGE, TAG
from pikmin_solver.search.engine import memory
from pikmin_solver.search.positions.keys import KeyFormat, first_wear_word, hits_in

GOAL = 0  # the node of the cleared board, at whatever depth
EDGE_BYTES = 8  # its label apart; a node takes as many while it is made
MOST_EDGES = 1 << 31


class Labels(NamedTuple):
    keys: KeyFormat
    width: int  # of a row
    table: Words  # the edges of a forward pass, with their labels (layers.py)


class Diagram(NamedTuple):
    """Every edge leads to a lower node, so the last node is the start."""

    nodes: int
    first: Words  # by node: its first edge; the next node's ends them
    heads: Words  # by edge: the node that it leads to
    rows: Words  # by edge: its row of `labels`
    labels: Labels

    @property
    def nbytes(self) -> int:
        return sum(each.nbytes for each in (self.first, self.heads, self.rows, self.labels.table))


class Label(NamedTuple):
    """What an edge says of one cell."""

    hits: int  # that the press lands
    allowed: int  # a bit for each number of hits that the cell may have taken before


def require_room(room: memory.Memory, nodes: int, edges: int, held: int) -> None:
    """For a new diagram, besides the `held` bytes."""
    room.require(memory.CEGAR, held + EDGE_BYTES * (nodes + edges))
    if edges > MOST_EDGES:
        raise MemoryError


def make_diagram(keys: KeyFormat, depths: Sequence[Depth], room: memory.Memory) -> Diagram:
    """From a forward pass that has labelled its edges. It may have dead ends."""
    tables = [edges for depth in reversed(depths) for edges in depth.edges]
    count, start = sum(map(len, tables)), GOAL + 1
    sizes = [len(depth.placements) for depth in depths]
    # The parts are held until they are joined, so there is two of everything.
    require_room(room, 2 * sum(sizes), 2 * count, 2 * sum(each.nbytes for each in tables))
    heads = []
    for depth in reversed(depths):
        end = start + len(depth.placements)
        nodes = np.arange(start, end, dtype=np.uint32)
        nodes[depth.cleared] = GOAL
        heads += [nodes[edges[:, HEAD]] for edges in depth.edges]
        start = end
    first = np.zeros(start + 2, np.uint32)
    degrees = np.concatenate([depth.degrees for depth in reversed(depths)])
    np.cumsum(degrees, dtype=np.uint32, out=first[-len(degrees) :])  # the deepest have no edges
    labels = Labels(keys, tables[0].shape[1], np.concatenate(tables).ravel())
    return Diagram(
        start + 1, first, np.concatenate(heads), np.arange(count, dtype=np.uint32), labels
    )


@compiled
def direction_of(diagram: Diagram, edge: int) -> int:
    _, width, table = diagram.labels
    return wide(table[wide(diagram.rows[edge]) * width + LABEL + TAG]) & 3


@compiled
def label_of(diagram: Diagram, edge: int, field: int) -> Label:
    keys, width, table = diagram.labels
    at = wide(diagram.rows[edge]) * width + LABEL + RANGE
    word = (wide(keys.offsets[field]) >> 5) - first_wear_word(keys)
    least = hits_in(keys, table[at + 2 * word], field)
    most = hits_in(keys, table[at + 2 * word + 1], field)
    hits = hits_in(keys, table[at + range_words(keys) + word], field)
    return Label(hits, (2 << most) - (1 << least) >> hits)
