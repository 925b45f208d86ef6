"""Beam search: breadth first, keeping only the most promising positions at each depth.

Its route is usually shortest. The user has an answer at once, and A* can skip its last and largest
bucket. A beam so wide that it never drops a position has met every route that is
still sought, so what it finds, or does not, is proved.
"""

from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from pikmin_solver.native import Int64s, Words, call, compiled, kernel, wide
from pikmin_solver.search.engine import memory
from pikmin_solver.search.engine.expander import Expander, Orders, Turn
from pikmin_solver.search.engine.expansion import CLEARED, Batch, Cutoff, deal, expand_lanes
from pikmin_solver.search.engine.ledger import INFINITY, Ledger
from pikmin_solver.search.engine.problem import Problem, with_wear
from pikmin_solver.search.engine.seen import LANES, Seen
from pikmin_solver.search.engine.trail import Trail, extend, make_trail
from pikmin_solver.search.engine.variety import Niches, make_niches, spread_out
from pikmin_solver.search.heuristics.promise import BY_THE_BOUND
from pikmin_solver.search.positions.keys import EXTRA_WORDS, LINK, copy_words
from pikmin_solver.search.positions.workbench import Workbench

MOST_BINS = 4096


class Taste(Enum):
    """What a beam prefers. Each misses routes that another finds."""

    USUAL = auto()
    EVEN = auto()  # any number of Pikmin at home alike (engine/variety.py)
    BOUND = auto()  # a low h, above all (heuristics/promise.py)


class Layers(NamedTuple):
    """The positions at one depth, best first, and their children so far."""

    width: int
    candidates: Words
    children: Words
    ranks: Int64s  # of the children
    bins: Int64s
    niches: Niches
    trail: Trail
    # Variables that outlive a call, each an array of one:
    depth: Int64s
    waiting: Int64s  # candidates in all
    taken: Int64s  # candidates that have been dealt
    kept: Int64s  # those of them that were no duplicates
    born: Int64s
    dropped: Int64s  # candidates that were never dealt, at any depth
    cleared: Int64s  # the first candidates, if they have no Pikmin left
    expanded: Int64s


@kernel
def sweep(
    problem: Problem, layers: Layers, seen: Seen, batch: Batch, bench: Workbench, orders: Orders
) -> Turn:
    """The beam's loop. It returns whenever it needs Python, and carries on when called again."""
    turn = Turn.GO_ON
    while turn == Turn.GO_ON:
        turn = take_best(layers, seen, batch, orders)
        if turn == Turn.GO_ON:
            cutoff = beam_cutoff(layers, orders.deadline)
            expand_lanes(problem, seen, batch, cutoff, bench)
            collect_children(layers, batch, seen.words + EXTRA_WORDS)
    return turn


@compiled
def beam_cutoff(layers: Layers, deadline: int) -> Cutoff:
    return Cutoff(
        limit=deadline, deadline=deadline, first_id=wide(layers.trail.length[0]), ranked=True
    )


@compiled
def take_best(layers: Layers, seen: Seen, batch: Batch, orders: Orders) -> Turn:
    """Deal the next candidates. Only expanding them shows which are duplicates."""
    size = seen.words + EXTRA_WORDS
    if layers.taken[0] == layers.waiting[0] or 4 * layers.kept[0] >= 3 * layers.width:
        _descend(layers, size)
    if layers.cleared[0]:
        return Turn.FOUND
    if not layers.waiting[0]:
        return Turn.EXHAUSTED
    if layers.expanded[0] >= orders.until:
        return Turn.PAUSED
    count = min(layers.waiting[0] - layers.taken[0], layers.width - layers.kept[0], batch.capacity)
    if layers.trail.length[0] + count > layers.trail.capacity:
        return Turn.TRAIL_FULL
    fits = deal(seen, layers.candidates, layers.taken[0] * size, count, batch)
    layers.taken[0] += count
    return Turn.GO_ON if fits and count < orders.share_from else Turn.LARGE_BATCH


@kernel
def collect_children(layers: Layers, batch: Batch, size: int) -> None:
    extend(layers.trail, batch.parents, batch.starts[LANES], size)
    for lane in range(LANES):
        start, count, end = 4 * batch.starts[lane], batch.born[lane], layers.born[0]
        copy_words(batch.children, start * size, layers.children, end * size, count * size)
        for i in range(count):
            layers.ranks[end + i] = batch.scores[start + i]
        layers.born[0] += count
        layers.kept[0] += batch.expanded[lane]
        layers.expanded[0] += batch.expanded[lane]


@compiled
def _descend(layers: Layers, size: int) -> None:
    """The children become the candidates, by a counting sort. Bin 0 is for the cleared ones."""
    born, ranks, bins = layers.born[0], layers.ranks, layers.bins
    spread_out(layers.niches, layers.children, ranks, born)
    least, most, shift = INFINITY, 0, 0
    for i in range(born):
        least, most = min(least, ranks[i]), max(most, ranks[i])
    count = min(MOST_BINS, 2 * born + 16)
    while (most - least) >> shift >= count - 1:
        shift += 1
    for i in range(count + 1):
        bins[i] = 0
    for i in range(born):
        ranks[i] = 0 if ranks[i] == CLEARED else 1 + ((ranks[i] - least) >> shift)
        bins[ranks[i] + 1] += 1
    layers.cleared[0] = bins[1]
    for i in range(count):
        bins[i + 1] += bins[i]
    for i in range(born):
        copy_words(layers.children, i * size, layers.candidates, bins[ranks[i]] * size, size)
        bins[ranks[i]] += 1
    layers.dropped[0] += layers.waiting[0] - layers.taken[0]
    layers.waiting[0] = born
    layers.taken[0] = layers.kept[0] = layers.born[0] = 0
    layers.depth[0] += 1


class Beam:
    """Drives `sweep`. With `whole_records`, the trail holds every record that was dealt."""

    def __init__(
        self,
        ledger: Ledger,
        problem: Problem,
        width: int,
        share: float,
        *,
        taste: Taste = Taste.USUAL,
        whole_records: bool = False,
    ) -> None:
        self.ledger, self.share = ledger, share
        problem = with_wear(problem)
        if taste is Taste.BOUND:
            problem = problem._replace(paths=problem.paths._replace(weights=BY_THE_BOUND))
        self.expander = expander = Expander(ledger, problem, "beam", share)
        cost = 4 * (2 * expander.root.nbytes + 32)
        width = max(1, ledger.memory.grant(share / 2, width * cost) // cost)
        candidates, children = np.empty((2, 4 * width * expander.size), np.uint32)
        ranks, bins = np.empty(4 * width, np.int64), np.empty(MOST_BINS + 1, np.int64)
        trail = make_trail(expander.size if whole_records else 1)
        niches = make_niches(problem, 4 * width, even=taste is Taste.EVEN)
        variables = np.zeros((8, 1), np.int64)
        self.layers = Layers(width, candidates, children, ranks, bins, niches, trail, *variables)
        candidates[: expander.size] = expander.root[0]
        self.layers.waiting[0] = 1

    @property
    def complete(self) -> bool:
        return not self.layers.dropped[0]

    def run(self, deepest: int) -> list[int]:
        """The links of the cleared positions at the first depth that has any.

        Raises MemoryError if the beam outgrows its share.
        """
        expander, layers = self.expander, self.layers
        while layers.depth[0] <= deepest:
            self.ledger.check("beam")
            before = int(layers.expanded[0])
            turn = expander.drive(sweep, layers, before + expander.batch.capacity)
            if turn == Turn.LARGE_BATCH:
                expander.expand_large_batch(beam_cutoff(layers, self.ledger.deadline))
                call(collect_children, layers, expander.batch, expander.size)
            elif turn == Turn.TRAIL_FULL:
                words = self.ledger.memory.grown(layers.trail.words, self.share / 2)
                self.layers = layers = layers._replace(trail=layers.trail.with_words(words))
            self.ledger.expanded += int(layers.expanded[0]) - before
            if turn in (Turn.FOUND, Turn.EXHAUSTED):
                ends = layers.candidates[: layers.cleared[0] * expander.size]
                return list(ends[expander.words + LINK :: expander.size].tolist())
        layers.dropped[0] += 1
        return []


def beam_search(ledger: Ledger, problem: Problem, width: int, taste: Taste) -> None:
    """Offer the ledger a route shorter than its best, if this beam finds one."""
    ledger.use("beam")
    try:
        beam = Beam(ledger, problem, width, memory.BEAM, taste=taste)
        # On an unsolvable board a beam could wander through every position, which A* does faster.
        ends = beam.run(deepest=4 * ledger.lower_bound + 200)
    except MemoryError:
        return
    if ends:
        ledger.offer(beam.layers.trail.route_to(ends[0], int(beam.layers.depth[0])))
    if beam.complete:
        ledger.prove(INFINITY)
