"""For each depth, a hash filter of the placements that are *alive*: on an abstract route."""

import numpy as np

from pikmin_solver.native import Bytes
from pikmin_solver.search.abstraction.forward import Depth
from pikmin_solver.search.abstraction.layers import HEAD, filter_slot
from pikmin_solver.search.engine.context import SearchContext

SPARSENESS = 16  # one stray placement in this many slips through, which does no harm
LARGEST_FILTER = 1 << 31  # or `filter_slot` would overflow
ALL_ALIVE = np.ones(1, np.uint8)


def read_backward(context: SearchContext, depths: list[Depth]) -> list[Bytes]:
    """Keep the nodes from which a cleared one can be reached. The depths are used up."""
    filters, useful = [], np.zeros(len(depths[-1].placements), bool)
    while depths:
        context.check("sieve")
        depth = depths.pop()
        useful[depth.cleared] = True
        placements = depth.placements[useful].astype(np.int64)
        alive = np.zeros(min(SPARSENESS * len(placements) + 1, LARGEST_FILTER), np.uint8)
        alive[filter_slot(placements, len(alive))] = 1
        filters.append(alive)
        by_table = [useful.take(edges[:, HEAD]) for edges in depth.edges]
        leads_on = np.concatenate(by_table) if by_table else np.zeros(0, bool)
        parents = np.arange(len(depth.degrees), dtype=np.uint32).repeat(depth.degrees)
        useful = np.zeros(len(depth.degrees), bool)
        useful[parents[leads_on]] = True
    return filters[::-1]
