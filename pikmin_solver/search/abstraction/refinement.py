"""Refining a diagram until it is exact about one cell (Andersen and others, 2007).

Each node is split into a copy for every number of hits that the cell can have taken there, on a
path that agrees with its labels all the way from the start to home. A real route is such a path,
so none is lost. Copies that have the same edges are joined again, as the hits no longer matter to
them. That is why a diagram tends to shrink, where a search that keeps all the wear would explode.
"""

import numpy as np

from pikmin_solver.native import Words, call, compiled, kernel, popcount, trailing_zeros, wide
from pikmin_solver.search.abstraction.diagram import GOAL, Diagram, label_of, require_room
from pikmin_solver.search.engine import memory


def refine(diagram: Diagram, field: int, room: memory.Memory) -> Diagram | None:
    """Just the paths that agree about a field, with no dead ends. None if none do."""
    counts, copies_at = np.zeros((2, diagram.nodes + 1), np.uint32)
    call(count_forward, diagram, field, counts)
    edges = call(count_backward, diagram, field, counts, copies_at)
    if not counts[diagram.nodes - 1]:
        return None
    nodes = int(copies_at[-1])
    require_room(room, nodes, edges, diagram.nbytes + 2 * counts.nbytes)
    heads, rows = np.empty((2, edges), np.uint32)
    new = Diagram(0, np.zeros(nodes + 2, np.uint32), heads, rows, diagram.labels)
    copies = np.zeros(nodes, np.uint32)
    return new._replace(nodes=call(make_copies, diagram, field, counts, copies_at, copies, new))


@kernel
def count_forward(diagram: Diagram, field: int, counts: Words) -> None:
    """For each node, set a bit for each number of hits that a path can bring there."""
    counts[diagram.nodes - 1] = 1
    for node in range(diagram.nodes - 1, GOAL, -1):
        for edge in range(diagram.first[node], diagram.first[node + 1] if counts[node] else 0):
            hits, allowed = label_of(diagram, edge, field)
            counts[diagram.heads[edge]] |= (wide(counts[node]) & allowed) << hits


@kernel
def count_backward(diagram: Diagram, field: int, counts: Words, copies_at: Words) -> int:
    """Keep the numbers with which a path goes on home. Returns the most edges that copies need."""
    edges, copies_at[GOAL + 1] = 0, popcount(counts[GOAL])
    for node in range(GOAL + 1, diagram.nodes):
        first, end, onward = wide(diagram.first[node]), wide(diagram.first[node + 1]), 0
        for edge in range(first, end if counts[node] else 0):
            usable = _usable(diagram, edge, field, counts) & wide(counts[node])
            onward, edges = onward | usable, edges + popcount(usable)
        counts[node], copies_at[node + 1] = onward, wide(copies_at[node]) + popcount(onward)
    return edges


@compiled
def _usable(diagram: Diagram, edge: int, field: int, counts: Words) -> int:
    hits, allowed = label_of(diagram, edge, field)
    return allowed & wide(counts[diagram.heads[edge]]) >> hits


@kernel
def make_copies(
    diagram: Diagram, field: int, counts: Words, copies_at: Words, copies: Words, new: Diagram
) -> int:
    """Fill the new diagram, and return its number of nodes. All the copies of GOAL are GOAL."""
    nodes = GOAL + 1
    for node in range(GOAL + 1, diagram.nodes):
        left = wide(counts[node])
        for copy in range(copies_at[node], copies_at[node + 1]):
            taken, end = trailing_zeros(left), wide(new.first[nodes])
            for edge in range(diagram.first[node], diagram.first[node + 1]):
                if _usable(diagram, edge, field, counts) >> taken & 1:
                    head, after = diagram.heads[edge], taken + label_of(diagram, edge, field).hits
                    nth = popcount(wide(counts[head]) & (1 << after) - 1)
                    new.heads[end] = copies[copies_at[head] + nth]
                    new.rows[end], end = diagram.rows[edge], end + 1
            new.first[nodes + 1] = end
            nodes += not _same_as_last(new, nodes)
            copies[copy], left = nodes - 1, left & left - 1
    return nodes


@compiled
def _same_as_last(diagram: Diagram, node: int) -> bool:
    last, first = wide(diagram.first[node - 1]), wide(diagram.first[node])
    same = wide(diagram.first[node + 1]) - first == first - last
    for i in range(first - last if same else 0):
        same &= diagram.heads[last + i] == diagram.heads[first + i]
        same &= diagram.rows[last + i] == diagram.rows[first + i]
    return same
