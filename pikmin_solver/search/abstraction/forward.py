"""A breadth-first pass over the abstraction, layer by layer, on all the cores."""

from collections.abc import Generator
from dataclasses import dataclass

import numpy as np

from pikmin_solver.native import Bytes, Int16s, Int64s, Words, call
from pikmin_solver.search.abstraction.intervals import plan_intervals, range_words
from pikmin_solver.search.abstraction.layers import (
    LABEL,
    RANGE,
    SLICE,
    SLICES,
    LayerStep,
    Successors,
    expand_slices,
    hash_placements,
    make_layer,
    make_successors,
    merge_successors,
    move_layer,
)
from pikmin_solver.search.engine import memory
from pikmin_solver.search.engine.context import SearchContext
from pikmin_solver.search.engine.problem import Problem, ScratchPool
from pikmin_solver.search.positions.keys import first_wear_word, placement_words

MOST_NODES = 1 << 29  # in a layer; many more would crowd the slots that a tag's hash can pick


@dataclass
class Depth:
    """What a pass remembers of a layer."""

    placements: Words  # by node, as hashes
    cleared: Int64s  # the node that has no Pikmin left, if there is one
    edges: list[Words]  # tables of those that lead here, in the order of their parents
    degrees: Int16s  # by node of the layer before: how many of those edges it has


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
        self._label = RANGE + range_words(keys) + landed if labelled else 0
        self._words = placement_words(keys)
        self._size = self._words + RANGE + range_words(keys) + landed
        self._successors = [make_successors(self._size), make_successors(self._size)]
        self._scratches = ScratchPool(problem)
        self._parents = np.zeros(self._size, np.uint32)
        self._parents[: self._words] = start[: self._words]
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
        end, width, waiting = len(self._parents) // self._size, SLICES * SLICE, None
        degrees = np.empty(end, np.int16)
        step = LayerStep(self._intervals, self._size, self._label, left, alive, len(alive), degrees)
        self._layer, self._edges = make_layer(0, self._size), []
        self._make_room(step, end)
        while end:  # from the last parent to the first, so that their memory can be given back
            self._successors.reverse()
            start = max(end - width, 0)
            if self._expand(step, range(start, end), waiting):
                self.context.expanded += end - start
                self._parents.resize(start * self._size, refcheck=False)
                end, waiting = start, self._successors[0]
            elif width > SLICES:
                width, waiting = width // 2, None
            else:
                raise MemoryError
            yield
        self._merge(step, waiting)
        placements = np.empty(self._layer.length[0], np.uint32)
        call(hash_placements, self.problem.keys, step, self._layer, placements)
        self._parents = self._layer.nodes
        self._parents.resize(len(placements) * self._size, refcheck=False)
        self._held += placements.nbytes + degrees.nbytes
        return Depth(placements, self._find_cleared(placements), self._edges[::-1], degrees)

    def _expand(self, step: LayerStep, parents: range, waiting: Successors | None) -> bool:
        """Fill the first batch of successors. False if these parents have too many for it."""
        cores, successors = self.context.cores, self._successors[0]
        successors.slices_taken[0] = 0
        common = self.problem, step, self._parents, parents.start, parents.stop, successors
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
        layers = self._parents.nbytes + 4 * (copies * self._size + 2 * (old.capacity + capacity))
        self.context.memory.require(memory.CEGAR, self._held + layers)
        if capacity > MOST_NODES:
            raise MemoryError
        if capacity:
            self._layer = make_layer(capacity, self._size)
            call(move_layer, self.problem.keys, step, old, self._layer)

    def _find_cleared(self, placements: Words) -> Int64s:
        maybe = np.flatnonzero(placements == 0)  # the hash of a key of zeros, and rarely of another
        return maybe[~self._parents.reshape(-1, self._size)[maybe, : self._words].any(axis=1)]
