"""The Python side of merging: from one layer of blurred positions to the next, on all the cores."""

from collections.abc import Generator
from dataclasses import dataclass

import numpy as np

from pikmin_solver.native import Bytes, Int64s, Words, call
from pikmin_solver.search.engine import memory
from pikmin_solver.search.engine.ledger import Ledger
from pikmin_solver.search.engine.problem import Benches, Problem
from pikmin_solver.search.positions.keys import first_wear_word
from pikmin_solver.search.sifting.blur import plan_blur, range_words
from pikmin_solver.search.sifting.focus import Focus
from pikmin_solver.search.sifting.merging import (
    LABEL,
    PLACE,
    RANGE,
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

MOST_NODES = 1 << 29  # in a layer, as a link is a node and a move in one word


@dataclass
class Depth:
    """What a sifting remembers of a layer."""

    places: Words  # by node
    cleared: Int64s  # the node that has no Pikmin left, if there is one
    arrows: list[Words]  # tables of those that lead here, in the order of their parents


class Merger:
    """One sifting, from the position that has the key `start`.

    Only one core can merge. It does so for one brood while the others start on the next.
    """

    def __init__(
        self, ledger: Ledger, problem: Problem, start: Words, focus: Focus, *, labelled: bool
    ) -> None:
        keys = problem.keys
        self.ledger, self.problem, self._focus = ledger, problem, focus
        self._blur = plan_blur(keys, ledger.switches)
        landed = keys.words - first_wear_word(keys) if labelled else 0
        self._label = range_words(keys) + landed if labelled else 0
        self._size = keys.words + RANGE + range_words(keys) + landed
        self._broods = [make_brood(self._size), make_brood(self._size)]
        self._benches = Benches(problem)
        self._nodes = np.zeros((1, self._size), np.uint32)
        self._nodes[0, : keys.words] = start
        self._layer = make_layer(0, self._size)
        self._arrows: list[Words] = []
        self._held = sum(each.children.nbytes for each in self._broods)  # besides the two layers

    def sift(self, meshes: list[Bytes]) -> Generator[None, None, list[Depth]]:
        """Search as deep as there are meshes.

        It yields wherever it can be paused, and raises MemoryError past the sieve's share.
        """
        self._held += sum(mesh.nbytes for mesh in meshes)
        depths = []
        for g, mesh in enumerate(meshes, 1):
            depth = yield from self._descend(len(meshes) - g, mesh)
            depths.append(depth)
        return depths

    def _descend(self, left: int, mesh: Bytes) -> Generator[None, None, Depth]:
        """Make the next layer: the nodes in the mesh that may be home in `left` more presses."""
        step = Step(self._blur, self._size, self._focus, self._label, left, mesh, len(mesh))
        self._layer, self._arrows = make_layer(0, self._size), []
        self._make_room(step, len(self._nodes))
        start, width, waiting = 0, SLICES * SLICE, None
        while start < len(self._nodes):
            self._broods.reverse()
            end = min(start + width, len(self._nodes))
            if self._breed(step, range(start, end), waiting):
                self.ledger.expanded += end - start
                start, waiting = end, self._broods[0]
            elif width > SLICES:
                width, waiting = width // 2, None
            else:
                raise MemoryError
            yield
        self._merge(step, waiting)
        self._nodes = self._layer.nodes.reshape(-1, self._size)[: self._layer.length[0]]
        places = self._nodes[:, self.problem.keys.words + PLACE].copy()
        self._held += places.nbytes
        return Depth(places, self._find_cleared(places), self._arrows)

    def _breed(self, step: Step, parents: range, waiting: Brood | None) -> bool:
        """Fill the first brood. False if these parents have too many children for it."""
        cores, brood = self.ledger.cores, self._broods[0]
        brood.slices_taken[0] = 0
        common = self.problem, step, self._nodes.ravel(), parents.start, parents.stop, brood
        own = self._benches.for_workers(cores.workers_for(len(parents) // SLICE))
        cores.share(breed, common, own, meanwhile=lambda: self._merge(step, waiting))
        return bool(brood.born.min() >= 0)

    def _merge(self, step: Step, brood: Brood | None) -> None:
        if brood:
            arrows = np.empty((brood.born.sum(), LABEL + self._label), np.uint32)
            self._held += arrows.nbytes
            self._make_room(step, int(self._layer.length[0]) + len(arrows))
            call(merge_brood, self.problem.keys, step, brood, self._layer, arrows.ravel())
            self._arrows.append(arrows)

    def _make_room(self, step: Step, nodes: int) -> None:
        old = self._layer
        capacity = 2 * nodes if nodes > old.capacity else 0
        layers = self._nodes.nbytes + (old.capacity + capacity) * 4 * (self._size + 2)
        self.ledger.memory.require(memory.SIEVE, self._held + layers)
        if capacity > MOST_NODES:
            raise MemoryError
        if capacity:
            self._layer = make_layer(capacity, self._size)
            call(move_layer, self.problem.keys, step, old, self._layer)

    def _find_cleared(self, places: Words) -> Int64s:
        maybe = np.flatnonzero(places == 0)  # the hash of a key of zeros, and rarely of another
        return maybe[~self._nodes[maybe, : self.problem.keys.words].any(axis=1)]
