"""The sieve: the proof for boards on which most positions differ only in their wear.

A sifting goes breadth first up to a bound, and merges the positions at one depth that have the same
spots, and the same wear in focus, into one blurred position. That keeps every real route, and adds
false ones. So if it finds none, there is none. Otherwise, reading it backward leaves a *mesh* for
each depth: the few places that lie on any route. A sharper sifting keeps to those, and the last one
blurs nothing.

A sifting may also keep just one real position in place of each blurred one. That proves nothing
unless the focus is sharp, but any route that it finds is real.
"""

from collections.abc import Generator, Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np

from pikmin_solver.native import Bytes, Int64s, Words
from pikmin_solver.puzzle.rules import CELLS, DIRECTIONS
from pikmin_solver.puzzle.tiles import MAX_HITS
from pikmin_solver.search.engine.expander import Expander
from pikmin_solver.search.engine.ledger import Ledger
from pikmin_solver.search.engine.merger import Merger
from pikmin_solver.search.engine.merging import PLACE, RANGE, Step
from pikmin_solver.search.engine.seen import Seen
from pikmin_solver.search.engine.stepwise import Stepwise
from pikmin_solver.search.positions.blur import range_words
from pikmin_solver.search.positions.focus import Focus, plan_focus
from pikmin_solver.search.positions.keys import WORD_BITS, KeyFormat, spot_words

# In turn, how near a Pikmin a cell must be, and how few hits it must have left, to be in focus.
BLURRED = [(1, 1), (3, 1), (6, 2)]
SHARP = (CELLS, MAX_HITS)
STRIDE = 2  # from one bound to the next
SAMPLE = 61  # a prime, so that it favours no spot
MESH_SPARSENESS = 16  # one stray place in this many slips through, which does no harm
OPEN_MESH = np.ones(1, np.uint8)


@dataclass
class Depth:
    """What a sifting remembers of a layer."""

    places: Words  # by node
    cleared: Int64s  # the nodes that have no Pikmin left
    arrows: list[Words]  # rows of a link and the node that it leads to


def positions_per_place(seen: Seen, keys: KeyFormat) -> float:
    """By a sample of a table, how many of its positions have the same spots."""
    entries = seen.entries.reshape(-1, keys.words + 1)
    sample = entries[(spot_words(keys, entries[:, :1])[:, 0] % SAMPLE == 1) & (entries[:, -1] > 0)]
    places = set(map(tuple, spot_words(keys, sample).tolist()))  # `np.unique` is slow to import
    return len(sample) / max(len(places), 1)


class Sieve(Stepwise):
    phase = "sieve"

    def __init__(self, ledger: Ledger, expander: Expander) -> None:
        """Takes the expander's root and problem, which must have tables. Needs an upper bound."""
        problem, keys = expander.problem, expander.problem.keys
        start = np.zeros((1, keys.words + RANGE + range_words(keys)), np.uint32)
        start[0, : keys.words] = expander.root[0, : keys.words]
        super().__init__(ledger, _deepen(ledger, Merger(ledger, problem, start.size), start))


def _deepen(ledger: Ledger, merger: Merger, start: Words) -> Iterator[None]:
    """The bounds are chosen so that the last one is the deadline."""
    while not ledger.proved:
        bound = ledger.lower_bound + (ledger.deadline - ledger.lower_bound) % STRIDE
        yield from _settle(ledger, merger, start, bound)


def _settle(ledger: Ledger, merger: Merger, start: Words, bound: int) -> Iterator[None]:
    """Find the shortest route of up to `bound` presses, or prove that there is none."""
    focus_on = partial(plan_focus, merger.problem.spots, merger.problem.keys)
    meshes = [OPEN_MESH] * bound
    for sharpness in BLURRED:
        meshes = yield from _narrow(ledger, merger, start, meshes, focus_on(*sharpness))
        if not meshes:
            break
    else:
        yield from _sift(ledger, merger, start, meshes, focus_on(*SHARP), blurs=False)
    ledger.prove(bound + 1)  # or, if it has found a route, that none is shorter


def _narrow(
    ledger: Ledger, merger: Merger, start: Words, meshes: list[Bytes], focus: Focus
) -> Generator[None, None, list[Bytes]]:
    """Finer meshes for the routes that are still sought, or none if there can be none."""
    while not ledger.proved:
        depths = yield from _sift(ledger, merger, start, meshes, focus, blurs=True)
        if not any(len(depth.cleared) for depth in depths):
            break
        meshes = _read_backward(ledger, depths)
        # Where false routes abound, so do real ones, and a sample of the meshes finds one cheaply.
        yield from _sift(ledger, merger, start, meshes, focus, blurs=False)
        if len(meshes) <= ledger.deadline:
            return meshes
    return []


def _sift(
    ledger: Ledger, merger: Merger, nodes: Words, meshes: list[Bytes], focus: Focus, blurs: bool
) -> Generator[None, None, list[Depth]]:
    """Search as deep as there are meshes. Unless it blurs, its routes are real, and are offered."""
    keys, depths, meshes = merger.problem.keys, list[Depth](), meshes[: ledger.deadline]
    held = sum(mesh.nbytes for mesh in meshes)
    for g, mesh in enumerate(meshes, 1):
        left = min(len(meshes), ledger.deadline) - g  # a beam may find a route meanwhile
        step = Step(merger.blur, merger.size, focus, blurs, left, mesh, len(mesh))
        nodes, arrows = yield from merger.descend(step, nodes, held)
        places = nodes[:, keys.words + PLACE].copy()
        depths.append(Depth(places, _find_cleared(keys, nodes, places), arrows))
        held += places.nbytes + sum(each.nbytes for each in arrows)
        if not blurs and len(depths[-1].cleared):
            ledger.offer(_route_through(depths))
            break
    return depths


def _find_cleared(keys: KeyFormat, nodes: Words, places: Words) -> Int64s:
    maybe = np.flatnonzero(places == 0)  # the hash of a key of zeros, and rarely of another
    return maybe[~spot_words(keys, nodes[maybe]).any(axis=1)]


def _read_backward(ledger: Ledger, depths: list[Depth]) -> list[Bytes]:
    """For each depth, the mesh of the nodes from which a cleared one can be reached."""
    meshes, parents = [], list[Words]()
    while depths:
        ledger.check("sieve")
        depth = depths.pop()
        useful = np.zeros(len(depth.places), bool)
        useful[depth.cleared] = True
        for nodes in parents:
            useful[nodes] = True
        places = depth.places[useful].astype(np.uint64)
        mesh = np.zeros(MESH_SPARSENESS * len(places) + 1, np.uint8)
        mesh[places * len(mesh) >> WORD_BITS] = 1
        meshes.append(mesh)
        parents = [each[useful.take(each[:, 1]), 0] >> 2 for each in depth.arrows]
    return meshes[::-1]


def _route_through(depths: list[Depth]) -> str:
    moves, node = "", depths[-1].cleared[0]
    for depth in reversed(depths):
        link = [link for each in depth.arrows for link in each[each[:, 1] == node, 0]][-1]
        moves, node = DIRECTIONS[link & 3] + moves, link >> 2
    return moves
