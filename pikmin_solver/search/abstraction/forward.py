"""A breadth-first pass over the abstraction, layer by layer, on all the cores."""

from collections.abc import Generator
from dataclasses import dataclass

import numpy as np

from pikmin_solver.native import Bytes, Int64s, Words, call
from pikmin_solver.search.abstraction.intervals import plan_intervals, range_words
from pikmin_solver.search.abstraction.layers import (
    LABEL,
    PLACEMENT,
    RANGE,
    SLICE,
    SLICES,
    LayerStep,
    Successors,
    expand_slices,
    make_layer,
    make_successors,
    merge_successors,
    move_layer,
)
from pikmin_solver.search.engine import memory
from pikmin_solver.search.engine.context import SearchContext
from pikmin_solver.search.engine.problem import Problem, ScratchPool
from pikmin_solver.search.positions.keys import first_wear_word

MOST_NODES = 1 << 29  # in a layer, as a link is a node and a move in one word


@dataclass
class Depth:
    """What a pass remembers of a layer."""

    placements: Words  # by node
    cleared: Int64s  # the node that has no Pikmin left, if there is one
    edges: list[Words]  # tables of those that lead here, in the order of their parents


class ForwardPass:
    """One pass, from the position that has the key `start`.

    Only one core can merge. It takes one batch of successors while the others make the next.
    """

    def __init__(
        self, context: SearchContext, problem: Problem, start: Words, *, labelled: bool
    ) -> None:
        keys = problem.keys
        self.context, self.problem = context, problem
        self._intervals = plan_intervals(keys, problem.spots, problem.heuristic.distances)
        landed = keys.words - first_wear_word(keys) if labelled else 0
        self._label = range_words(keys) + landed if labelled else 0
        self._size = keys.words + RANGE + range_words(keys) + landed
        self._successors = [make_successors(self._size), make_successors(self._size)]
        self._scratches = ScratchPool(problem)
        self._nodes = np.zeros((1, self._size), np.uint32)
        self._nodes[0, : keys.words] = start
        self._layer = make_layer(0, self._size)
        self._edges: list[Words] = []
        self._held = 2 * self._successors[0].children.nbytes  # besides the two layers

    def run(self, filters: list[Bytes]) -> Generator[None, None, list[Depth]]:
        """Search as deep as there are filters.

        It yields wherever it can be paused, and raises MemoryError past its share.
        """
        self._held += sum(alive.nbytes for alive in filters)
        depths = []
        for g, alive in enumerate(filters, 1):
            depth = yield from self._descend(len(filters) - g, alive)
            depths.append(depth)
        return depths

    def _descend(self, left: int, alive: Bytes) -> Generator[None, None, Depth]:
        """Make the next layer: the alive nodes that may be home in `left` more presses."""
        step = LayerStep(self._intervals, self._size, self._label, left, alive, len(alive))
        self._layer, self._edges = make_layer(0, self._size), []
        self._make_room(step, len(self._nodes))
        start, width, waiting = 0, SLICES * SLICE, None
        while start < len(self._nodes):
            self._successors.reverse()
            end = min(start + width, len(self._nodes))
            if self._expand(step, range(start, end), waiting):
                self.context.expanded += end - start
                start, waiting = end, self._successors[0]
            elif width > SLICES:
                width, waiting = width // 2, None
            else:
                raise MemoryError
            yield
        self._merge(step, waiting)
        self._nodes = self._layer.nodes.reshape(-1, self._size)[: self._layer.length[0]]
        placements = self._nodes[:, self.problem.keys.words + PLACEMENT].copy()
        self._held += placements.nbytes
        return Depth(placements, self._find_cleared(placements), self._edges)

    def _expand(self, step: LayerStep, parents: range, waiting: Successors | None) -> bool:
        """Fill the first batch of successors. False if these parents have too many for it."""
        cores, successors = self.context.cores, self._successors[0]
        successors.slices_taken[0] = 0
        common = self.problem, step, self._nodes.ravel(), parents.start, parents.stop, successors
        own = self._scratches.for_workers(cores.workers_for(len(parents) // SLICE))
        cores.share(expand_slices, common, own, meanwhile=lambda: self._merge(step, waiting))
        return bool(successors.generated.min() >= 0)

    def _merge(self, step: LayerStep, successors: Successors | None) -> None:
        if successors:
            edges = np.empty((successors.generated.sum(), LABEL + self._label), np.uint32)
            self._held += edges.nbytes
            self._make_room(step, int(self._layer.length[0]) + len(edges))
            call(merge_successors, self.problem.keys, step, successors, self._layer, edges.ravel())
            self._edges.append(edges)

    def _make_room(self, step: LayerStep, nodes: int) -> None:
        old = self._layer
        capacity = 2 * nodes if nodes > old.capacity else 0
        # The slots are all touched, but the room for more nodes costs nothing until it is used.
        copies = nodes + (old.capacity if capacity else 0)
        layers = self._nodes.nbytes + 4 * (copies * self._size + 2 * (old.capacity + capacity))
        self.context.memory.require(memory.CEGAR, self._held + layers)
        if capacity > MOST_NODES:
            raise MemoryError
        if capacity:
            self._layer = make_layer(capacity, self._size)
            call(move_layer, self.problem.keys, step, old, self._layer)

    def _find_cleared(self, placements: Words) -> Int64s:
        maybe = np.flatnonzero(placements == 0)  # the hash of a key of zeros, and rarely of another
        return maybe[~self._nodes[maybe, : self.problem.keys.words].any(axis=1)]
