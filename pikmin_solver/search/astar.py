"""A*: always expand the positions with the least f = g + h. textbook.py is the same in plain form.

Nothing is kept whose f reaches the length of a known route. So when the queue runs dry, that route
is proved shortest, or the board unsolvable if there is none.
"""

from typing import NamedTuple

import numpy as np

from pikmin_solver.native import Int64s, Words, call, compiled, kernel, wide
from pikmin_solver.search.engine import memory
from pikmin_solver.search.engine.buckets import (
    Buckets,
    can_take,
    lowest_f,
    make_buckets,
    pop_many,
    push,
)
from pikmin_solver.search.engine.expander import Expander, Orders, Turn
from pikmin_solver.search.engine.expansion import (
    CLEARED,
    Batch,
    Cutoff,
    deal,
    expand_lanes,
    make_batch,
)
from pikmin_solver.search.engine.ledger import INFINITY, Ledger
from pikmin_solver.search.engine.problem import Problem
from pikmin_solver.search.engine.seen import LANES, Seen
from pikmin_solver.search.engine.trail import Trail, extend, make_trail
from pikmin_solver.search.positions.keys import LINK, g_in
from pikmin_solver.search.positions.workbench import Workbench
from pikmin_solver.search.result import Phase

RELAY = 8  # batches between two looks at the limits


class Frontier(NamedTuple):
    queue: Buckets
    popped: Words  # records between the queue and the batch
    trail: Trail
    # Variables that outlive a call, each an array of one:
    f: Int64s
    expanded: Int64s
    found_g: Int64s
    found_link: Int64s


@kernel
def advance(
    problem: Problem, frontier: Frontier, seen: Seen, batch: Batch, bench: Workbench, orders: Orders
) -> Turn:
    """The A* loop. It returns whenever it needs Python, and carries on when called again."""
    turn = Turn.GO_ON
    while turn == Turn.GO_ON:
        turn = take_lowest(frontier, seen, batch, orders)
        if turn == Turn.GO_ON:
            expand_lanes(problem, seen, batch, _cutoff(frontier, batch, orders.deadline), bench)
            turn = queue_children(frontier, batch, seen.words)
    return turn


@compiled
def take_lowest(frontier: Frontier, seen: Seen, batch: Batch, orders: Orders) -> Turn:
    """Move some of the positions with the least f from the queue to the batch."""
    frontier.f[0] = lowest_f(frontier.queue, frontier.f[0], INFINITY)
    if frontier.f[0] > orders.deadline:
        return Turn.EXHAUSTED
    return take_more(frontier, seen, batch, orders)


@kernel
def take_more(frontier: Frontier, seen: Seen, batch: Batch, orders: Orders) -> Turn:
    """The same, without moving on to the next f."""
    if frontier.expanded[0] >= orders.until:
        return Turn.PAUSED
    # A proof must expand the whole bucket, but a hunt for a route should dive.
    most = 1 + (frontier.expanded[0] >> (7 if orders.deadline == INFINITY - 1 else 1))
    most = min(most, batch.capacity)
    if frontier.trail.length[0] + most > frontier.trail.capacity:
        return Turn.TRAIL_FULL
    count = pop_many(frontier.queue, frontier.f[0], most, frontier.popped)
    if not count:
        return Turn.PAUSED
    fits = deal(seen, frontier.popped, 0, count, batch)
    extend(frontier.trail, batch.parents, count, frontier.queue.size)
    return Turn.GO_ON if fits and count < orders.share_from else Turn.LARGE_BATCH


@compiled
def _cutoff(frontier: Frontier, batch: Batch, deadline: int) -> Cutoff:
    """For the batch that was taken last."""
    first_id = wide(frontier.trail.length[0] - batch.starts[LANES])
    return Cutoff(limit=deadline, deadline=deadline, first_id=first_id, ranked=False)


@kernel
def queue_children(frontier: Frontier, batch: Batch, words: int) -> Turn:
    """Put each child of an expanded batch in the bucket of its f = g + h, unless one is cleared.

    That child is as near as any can be: its parent had the least f, and needed one more press.
    """
    size, count, highest = frontier.queue.size, 0, frontier.f[0]
    for lane in range(LANES):
        count += batch.born[lane]
        for i in range(4 * batch.starts[lane], 4 * batch.starts[lane] + batch.born[lane]):
            highest = max(highest, batch.scores[i])
    if not can_take(frontier.queue, count, min(count, highest - frontier.f[0] + 1)):
        return Turn.QUEUE_FULL
    for lane in range(LANES):
        frontier.expanded[0] += batch.expanded[lane]
        for i in range(4 * batch.starts[lane], 4 * batch.starts[lane] + batch.born[lane]):
            if batch.scores[i] == CLEARED:
                frontier.found_g[0] = g_in(batch.children, i * size, words)
                frontier.found_link[0] = batch.children[i * size + words + LINK]
                return Turn.FOUND
            push(frontier.queue, max(batch.scores[i], frontier.f[0]), batch.children, i * size)
    return Turn.GO_ON


@kernel
def queue_root(frontier: Frontier, root: Words, f: int) -> None:
    frontier.f[0] = f
    push(frontier.queue, f, root, 0)


class AStar:
    """Drives `advance`, and gives it memory and cores when it asks."""

    phase: Phase = "astar"

    def __init__(self, ledger: Ledger, expander: Expander) -> None:
        self.ledger = ledger
        self.expander = expander
        queue, popped = make_buckets(expander.size), np.empty_like(expander.batch.parents)
        self.frontier = Frontier(queue, popped, make_trail(), *np.zeros((4, 1), np.int64))
        self._spare: Batch | None = None
        call(queue_root, self.frontier, expander.root.ravel(), expander.root_h)

    def run(self, until: int) -> None:
        """Search until the proof is done, or the ledger shows `until` expansions.

        After a MemoryError the bound still holds, and the expander is fit for IDA*.
        """
        ledger = self.ledger
        while not ledger.proved and ledger.expanded < until:
            ledger.check(self.phase)
            turn = self._advance(until - ledger.expanded)
            _, _, trail, _, _, found_g, found_link = self.frontier
            if turn == Turn.FOUND:
                ledger.offer(trail.route_to(int(found_link[0]), int(found_g[0])))
                ledger.prove(INFINITY)
            elif turn == Turn.TRAIL_FULL:
                trail = trail.with_words(ledger.memory.grown(trail.words, memory.TRAIL))
                self.frontier = self.frontier._replace(trail=trail)

    def _advance(self, allowance: int) -> Turn:
        ledger, expander, expanded = self.ledger, self.expander, self.frontier.expanded
        before = int(expanded[0])
        turn = expander.drive(
            advance, self.frontier, before + min(allowance, expander.batch.capacity)
        )
        ledger.prove(int(self.frontier.f[0]))
        try:
            if turn == Turn.QUEUE_FULL:
                return self._queue_children(expander.batch)
            return self._relay(before + allowance) if turn == Turn.LARGE_BATCH else turn
        finally:
            ledger.expanded += int(expanded[0]) - before

    def _queue_children(self, batch: Batch) -> Turn:
        while (
            turn := call(queue_children, self.frontier, batch, self.expander.words)
        ) == Turn.QUEUE_FULL:
            queue = self.frontier.queue
            queue = queue.with_blocks(self.ledger.memory.grown(queue.blocks, memory.OPEN_LIST))
            self.frontier = self.frontier._replace(queue=queue)
        return turn

    def _relay(self, until: int) -> Turn:
        """Expand large batches, from the one that is dealt, for as long as their f has more.

        Only one core can work on the queue. It does so for one batch while the others start on
        the next. One core alone goes through the same steps, and so finds the same route.
        """
        expander = self.expander
        spare = self._spare or make_batch(expander.batch.capacity, expander.problem.keys)
        orders = expander.orders(
            min(until, int(self.frontier.expanded[0]) + RELAY * spare.capacity)
        )
        turn: Turn | None = None

        def serve_queue() -> None:
            nonlocal turn
            if turn is not None and self._queue_children(spare) == Turn.FOUND:
                turn = Turn.FOUND
            else:
                turn = call(take_more, self.frontier, expander.seen, spare, orders)

        while turn in (None, Turn.GO_ON, Turn.LARGE_BATCH):
            cutoff = _cutoff(self.frontier, expander.batch, orders.deadline)
            expander.expand_large_batch(cutoff, meanwhile=serve_queue)
            expander.batch, spare = spare, expander.batch
        self._spare = spare
        return turn if turn == Turn.FOUND else self._queue_children(spare)
