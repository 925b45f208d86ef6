"""Counterexample-guided abstraction refinement (Clarke and others, 2000): "the sieve" to users.

It is the proof for boards on which most positions differ only in their wear. A forward pass goes
breadth first up to a bound, and merges the positions at one depth that have the same *placement*,
or spots, into one abstract state. That keeps every real route, and adds spurious ones. So if it
finds none, there is none.

Otherwise a second pass keeps to the placements that lie on any route, and labels its edges. That
decision diagram is refined on one cell after another, until a real route turns up or no path is
left. The parts are in abstraction/.
"""

from collections.abc import Generator, Iterator

import numpy as np

from pikmin_solver.native import Bytes, Words
from pikmin_solver.search.abstraction.alive import ALL_ALIVE, read_backward
from pikmin_solver.search.abstraction.counterexamples import sample_paths
from pikmin_solver.search.abstraction.diagram import make_diagram
from pikmin_solver.search.abstraction.forward import Depth, ForwardPass
from pikmin_solver.search.abstraction.refinement import refine
from pikmin_solver.search.engine.closed import SHARDS, ClosedTable
from pikmin_solver.search.engine.context import SearchContext
from pikmin_solver.search.engine.expander import Expander
from pikmin_solver.search.engine.problem import Problem
from pikmin_solver.search.engine.stepwise import Stepwise
from pikmin_solver.search.positions.keys import KeyFormat

STRIDE = 3  # from one bound to the next
REFINED_NODES = 4  # for the work of one expansion
SAMPLE = 61  # a prime, so that it favours no spot


def positions_per_placement(closed: ClosedTable, keys: KeyFormat) -> float:
    """By a sample of a table, how many of its positions have the same spots."""
    sampled, spot_bits = [], (1 << keys.crowd * keys.spot_bits) - 1
    mask = np.frombuffer(spot_bits.to_bytes(4 * keys.words, "little"), "<u4")
    for shard in closed.entries.reshape(SHARDS, -1, keys.words + 1):  # all at once takes memory
        chosen = ((shard[:, 0] & mask[0]) % SAMPLE == 1) & (shard[:, -1] > 0)
        sampled.append(shard[chosen, :-1] & mask)
    sample = np.concatenate(sampled)
    sample = sample[np.lexsort(sample.T)]  # `np.unique` is slow to import
    return len(sample) / (1 + int((sample[1:] != sample[:-1]).any(axis=1).sum()))


class Cegar(Stepwise):
    phase = "sieve"

    def __init__(self, context: SearchContext, expander: Expander) -> None:
        """Takes the expander's root and problem, which must have a database and a cell that wears.

        The context must have an upper bound.
        """
        start = expander.root[0, : expander.words]
        super().__init__(context, _deepen(context, expander.problem, start))


def _deepen(context: SearchContext, problem: Problem, start: Words) -> Iterator[None]:
    while not context.proved:
        bound = context.next_bound(STRIDE)
        for _ in _settle(context, problem, start, bound):
            sought = min(bound, context.cost_bound)
            yield
            if context.cost_bound < sought:  # a beam has found a route meanwhile
                break


def _settle(context: SearchContext, problem: Problem, start: Words, bound: int) -> Iterator[None]:
    """Find the shortest route of up to `bound` presses, or prove that there is none.

    Labels are dear, so the first pass has none. Its filters let every such route through, and so
    serve again when one is found and a shorter one is sought.
    """
    filters = [ALL_ALIVE] * bound
    depths = yield from ForwardPass(context, problem, start, labelled=False).run(filters)
    filters = read_backward(context, depths) if _reach_home(depths) else []
    while filters and not context.proved:
        filters = filters[: context.cost_bound]
        if not (route := (yield from _find_route(context, problem, start, filters))):
            break
        context.offer(route)
    context.prove(bound + 1)


def _find_route(
    context: SearchContext, problem: Problem, start: Words, filters: list[Bytes]
) -> Generator[None, None, str | None]:
    """A real route that the filters let through, if there is any."""
    depths = yield from ForwardPass(context, problem, start, labelled=True).run(filters)
    diagram = make_diagram(problem.keys, depths, context.memory) if _reach_home(depths) else None
    del depths
    while diagram:
        yield
        route, field = sample_paths(diagram, len(filters))
        if route:
            return route
        context.expanded += diagram.nodes // REFINED_NODES
        diagram = refine(diagram, field, context.memory)
    return None


def _reach_home(depths: list[Depth]) -> bool:
    return any(len(depth.cleared) for depth in depths)
