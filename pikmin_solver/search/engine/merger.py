"""The Python side of merging: from one layer of blurred positions to the next, on all the cores."""

from collections.abc import Generator

import numpy as np

from pikmin_solver.native import Words, call
from pikmin_solver.search.engine import memory
from pikmin_solver.search.engine.ledger import Ledger
from pikmin_solver.search.engine.merging import (
    SLICE,
    SLICES,
    Brood,
    Step,
    breed,
    make_brood,
    make_layer,
    merge_brood,
    move_layer,
)
from pikmin_solver.search.engine.problem import Benches, Problem
from pikmin_solver.search.positions.blur import plan_blur

MOST_NODES = 1 << 29  # in a layer, as a link is a node and a move in one word


class Merger:
    """Only one core can merge. It does so for one brood while the others start on the next."""

    def __init__(self, ledger: Ledger, problem: Problem, size: int) -> None:
        self.ledger, self.problem, self.size = ledger, problem, size
        self.blur = plan_blur(problem.keys, ledger.switches)
        self._broods = [make_brood(size), make_brood(size)]
        self._benches = Benches(problem)
        self._layer = make_layer(0, size)
        self._arrows: list[Words] = []
        self._held = 0  # bytes besides the layer's

    def descend(
        self, step: Step, parents: Words, held: int
    ) -> Generator[None, None, tuple[Words, list[Words]]]:
        """The next layer's nodes, and the arrows to them: rows of a link and a node.

        It yields wherever it can be paused. With the `held` bytes that the caller has in use, it
        keeps to the sieve's share of the memory, or raises MemoryError.
        """
        self._held = held + parents.nbytes + sum(each.children.nbytes for each in self._broods)
        self._layer, self._arrows = make_layer(0, self.size), []
        self._make_room(step, len(parents))
        start, width, waiting = 0, SLICES * SLICE, None
        while start < len(parents):
            self._broods.reverse()
            end = min(start + width, len(parents))
            if self._breed(step, parents, range(start, end), waiting):
                self.ledger.expanded += end - start
                start, waiting = end, self._broods[0]
            elif width > SLICES:
                width, waiting = width // 2, None
            else:
                raise MemoryError
            yield
        self._merge(step, waiting)
        return self._layer.nodes.reshape(-1, self.size)[: self._layer.length[0]], self._arrows

    def _breed(self, step: Step, parents: Words, which: range, waiting: Brood | None) -> bool:
        """Fill the first brood. False if these parents have too many children for it."""
        cores, brood = self.ledger.cores, self._broods[0]
        brood.slices_taken[0] = 0
        common = self.problem, step, parents.ravel(), which.start, which.stop, brood
        own = self._benches.for_workers(cores.workers_for(len(which) // SLICE))
        cores.share(breed, common, own, meanwhile=lambda: self._merge(step, waiting))
        return bool(brood.born.min() >= 0)

    def _merge(self, step: Step, brood: Brood | None) -> None:
        if brood:
            arrows = np.empty((brood.born.sum(), 2), np.uint32)
            self._held += arrows.nbytes
            self._make_room(step, int(self._layer.length[0]) + len(arrows))
            call(merge_brood, self.problem.keys, step, brood, self._layer, arrows.ravel())
            self._arrows.append(arrows)

    def _make_room(self, step: Step, nodes: int) -> None:
        old, capacity = self._layer, 2 * nodes
        if nodes > old.capacity:
            wanted = self._held + (old.capacity + capacity) * 4 * (self.size + 2)
            if capacity > MOST_NODES or self.ledger.memory.grant(memory.SIEVE, wanted) < wanted:
                raise MemoryError
            self._layer = make_layer(capacity, self.size)
            call(move_layer, self.problem.keys, step, old, self._layer)
