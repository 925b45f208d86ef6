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
from pikmin_solver.search.engine.closed import SHARDS, ClosedTable
from pikmin_solver.search.engine.context import INFINITY, SearchContext
from pikmin_solver.search.engine.expander import Bounds, Expander, Signal
from pikmin_solver.search.engine.expansion import (
    CLEARED,
    Batch,
    Cutoff,
    deal,
    expand_shards,
    make_batch,
)
from pikmin_solver.search.engine.links import ParentLinks, extend, make_links
from pikmin_solver.search.engine.problem import Problem
from pikmin_solver.search.positions.keys import LINK, g_in
from pikmin_solver.search.positions.scratch import Scratch
from pikmin_solver.search.result import Phase

RELAY = 8  # batches between two looks at the limits


class Frontier(NamedTuple):
    queue: Buckets
    popped: Words  # records between the queue and the batch
    links: ParentLinks
    # Variables that outlive a call, each an array of one:
    f: Int64s
    expanded: Int64s
    found_g: Int64s
    found_link: Int64s


@kernel
def advance(
    problem: Problem,
    frontier: Frontier,
    closed: ClosedTable,
    batch: Batch,
    scratch: Scratch,
    bounds: Bounds,
) -> Signal:
    """The A* loop. It returns whenever it needs Python, and carries on when called again."""
    signal = Signal.GO_ON
    while signal == Signal.GO_ON:
        signal = take_lowest(frontier, closed, batch, bounds)
        if signal == Signal.GO_ON:
            expand_shards(
                problem, closed, batch, _cutoff(frontier, batch, bounds.cost_bound), scratch
            )
            signal = queue_children(frontier, batch, closed.words)
    return signal


@compiled
def take_lowest(frontier: Frontier, closed: ClosedTable, batch: Batch, bounds: Bounds) -> Signal:
    """Move some of the positions with the least f from the queue to the batch."""
    frontier.f[0] = lowest_f(frontier.queue, frontier.f[0], INFINITY)
    if frontier.f[0] > bounds.cost_bound:
        return Signal.EXHAUSTED
    return take_more(frontier, closed, batch, bounds)


@kernel
def take_more(frontier: Frontier, closed: ClosedTable, batch: Batch, bounds: Bounds) -> Signal:
    """The same, without moving on to the next f."""
    if frontier.expanded[0] >= bounds.until:
        return Signal.PAUSED
    # A proof must expand the whole bucket, but a hunt for a route should dive.
    most = 1 + (frontier.expanded[0] >> (7 if bounds.cost_bound == INFINITY - 1 else 1))
    most = min(most, batch.capacity)
    if frontier.links.length[0] + most > frontier.links.capacity:
        return Signal.LINKS_FULL
    count = pop_many(frontier.queue, frontier.f[0], most, frontier.popped)
    if not count:
        return Signal.PAUSED
    fits = deal(closed, frontier.popped, 0, count, batch)
    extend(frontier.links, batch.parents, count, frontier.queue.size)
    return Signal.GO_ON if fits and count < bounds.share_from else Signal.LARGE_BATCH


@compiled
def _cutoff(frontier: Frontier, batch: Batch, cost_bound: int) -> Cutoff:
    """For the batch that was taken last."""
    first_id = wide(frontier.links.length[0] - batch.starts[SHARDS])
    return Cutoff(limit=cost_bound, first_id=first_id, for_beam=False)


@kernel
def queue_children(frontier: Frontier, batch: Batch, words: int) -> Signal:
    """Put each child of an expanded batch in the bucket of its f = g + h, unless one is cleared.

    That child is as near as any can be: its parent had the least f, and needed one more press.
    """
    size, count, highest = frontier.queue.size, 0, frontier.f[0]
    for shard in range(SHARDS):
        count += batch.generated[shard]
        for i in range(4 * batch.starts[shard], 4 * batch.starts[shard] + batch.generated[shard]):
            highest = max(highest, batch.scores[i])
    if not can_take(frontier.queue, count, min(count, highest - frontier.f[0] + 1)):
        return Signal.QUEUE_FULL
    for shard in range(SHARDS):
        frontier.expanded[0] += batch.expanded[shard]
        for i in range(4 * batch.starts[shard], 4 * batch.starts[shard] + batch.generated[shard]):
            if batch.scores[i] == CLEARED:
                frontier.found_g[0] = g_in(batch.children, i * size, words)
                frontier.found_link[0] = batch.children[i * size + words + LINK]
                return Signal.FOUND
            push(frontier.queue, max(batch.scores[i], frontier.f[0]), batch.children, i * size)
    return Signal.GO_ON


class AStar:
    """Drives `advance`, and gives it memory and cores when it asks."""

    phase: Phase = "astar"

    def __init__(self, context: SearchContext, expander: Expander) -> None:
        self.context = context
        self.expander = expander
        queue, popped = make_buckets(expander.size), np.empty_like(expander.batch.parents)
        self.frontier = Frontier(queue, popped, make_links(), *np.zeros((4, 1), np.int64))
        self._spare: Batch | None = None
        self.frontier.f[0] = expander.root_h
        call(push, queue, expander.root_h, expander.root.ravel(), 0)

    def run(self, until: int) -> None:
        """Search until the proof is done, or the context shows `until` expansions.

        After a MemoryError the bound still holds, and the expander is fit for IDA*.
        """
        context = self.context
        while not context.proved and context.expanded < until:
            context.check(self.phase)
            signal = self._advance(until - context.expanded)
            _, _, links, _, _, found_g, found_link = self.frontier
            if signal == Signal.FOUND:
                context.offer(links.route_to(int(found_link[0]), int(found_g[0])))
                context.prove(INFINITY)
            elif signal == Signal.LINKS_FULL:
                links = links.with_words(context.memory.grown(links.words, memory.LINKS))
                self.frontier = self.frontier._replace(links=links)

    def room(self) -> int:
        """The positions that the open list can hold, and so about the expansions that fit."""
        granted = self.context.memory.grant(memory.OPEN_LIST, memory.LARGEST_ARRAY)
        return granted // self.expander.root.nbytes

    def _advance(self, allowance: int) -> Signal:
        context, expander, expanded = self.context, self.expander, self.frontier.expanded
        before = int(expanded[0])
        signal = expander.drive(
            advance, self.frontier, before + min(allowance, expander.batch.capacity)
        )
        context.prove(int(self.frontier.f[0]))
        try:
            if signal == Signal.QUEUE_FULL:
                return self._queue_children(expander.batch)
            return self._relay(before + allowance) if signal == Signal.LARGE_BATCH else signal
        finally:
            context.expanded += int(expanded[0]) - before

    def _queue_children(self, batch: Batch) -> Signal:
        while (
            signal := call(queue_children, self.frontier, batch, self.expander.words)
        ) == Signal.QUEUE_FULL:
            queue = self.frontier.queue
            queue = queue.with_blocks(self.context.memory.grown(queue.blocks, memory.OPEN_LIST))
            self.frontier = self.frontier._replace(queue=queue)
        return signal

    def _relay(self, until: int) -> Signal:
        """Expand large batches, from the one that is dealt, for as long as their f has more.

        Only one core can work on the queue. It does so for one batch while the others start on
        the next. One core alone goes through the same steps, and so finds the same route.
        """
        expander = self.expander
        spare = self._spare or make_batch(expander.batch.capacity, expander.problem.keys)
        bounds = expander.bounds(
            min(until, int(self.frontier.expanded[0]) + RELAY * spare.capacity)
        )
        signal: Signal | None = None

        def serve_queue() -> None:
            nonlocal signal
            if signal is not None and self._queue_children(spare) == Signal.FOUND:
                signal = Signal.FOUND
            else:
                signal = call(take_more, self.frontier, expander.closed, spare, bounds)

        while signal in (None, Signal.GO_ON, Signal.LARGE_BATCH):
            cutoff = _cutoff(self.frontier, expander.batch, bounds.cost_bound)
            expander.expand_large_batch(cutoff, meanwhile=serve_queue)
            expander.batch, spare = spare, expander.batch
        self._spare = spare
        return signal if signal == Signal.FOUND else self._queue_children(spare)
