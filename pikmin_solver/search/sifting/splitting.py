"""Making a graph exact about one cell.

Each node is split into a copy for every number of hits that the cell can have taken there, on a
path that agrees with its labels all the way from the start to home. A real route is such a path,
so none is lost. Copies that have the same arrows are joined again, as the hits no longer matter to
them. That is why a graph tends to shrink, where a search that keeps all the wear would explode.
"""

import numpy as np

from pikmin_solver.native import Words, call, compiled, kernel, popcount, trailing_zeros, wide
from pikmin_solver.search.engine import memory
from pikmin_solver.search.sifting.graph import HOME, Graph, label_of, require_room


def split(graph: Graph, field: int, room: memory.Memory) -> Graph | None:
    """The graph of just the paths that agree about a field, with no dead ends. None if none do."""
    counts, copies_at = np.zeros((2, graph.nodes + 1), np.uint32)
    call(count_forward, graph, field, counts)
    arrows = call(count_backward, graph, field, counts, copies_at)
    if not counts[graph.nodes - 1]:
        return None
    require_room(room, arrows, graph.nbytes + 2 * counts.nbytes)
    nodes = int(copies_at[-1])
    heads, rows = np.empty((2, arrows), np.uint32)
    new = Graph(0, np.zeros(nodes + 2, np.uint32), heads, rows, graph.labels)
    copies = np.zeros(nodes, np.uint32)
    return new._replace(nodes=call(make_copies, graph, field, counts, copies_at, copies, new))


@kernel
def count_forward(graph: Graph, field: int, counts: Words) -> None:
    """For each node, set a bit for each number of hits that a path can bring there."""
    counts[graph.nodes - 1] = 1
    for node in range(graph.nodes - 1, HOME, -1):
        for arrow in range(graph.first[node], graph.first[node + 1] if counts[node] else 0):
            hits, allowed = label_of(graph, arrow, field)
            counts[graph.heads[arrow]] |= (wide(counts[node]) & allowed) << hits


@kernel
def count_backward(graph: Graph, field: int, counts: Words, copies_at: Words) -> int:
    """Keep the numbers with which a path goes on home. Returns the most arrows that copies need."""
    arrows, copies_at[HOME + 1] = 0, popcount(counts[HOME])
    for node in range(HOME + 1, graph.nodes):
        first, end, onward = wide(graph.first[node]), wide(graph.first[node + 1]), 0
        for arrow in range(first, end if counts[node] else 0):
            usable = _usable(graph, arrow, field, counts) & wide(counts[node])
            onward, arrows = onward | usable, arrows + popcount(usable)
        counts[node], copies_at[node + 1] = onward, wide(copies_at[node]) + popcount(onward)
    return arrows


@compiled
def _usable(graph: Graph, arrow: int, field: int, counts: Words) -> int:
    hits, allowed = label_of(graph, arrow, field)
    return allowed & wide(counts[graph.heads[arrow]]) >> hits


@kernel
def make_copies(
    graph: Graph, field: int, counts: Words, copies_at: Words, copies: Words, new: Graph
) -> int:
    """Fill the new graph, and return its number of nodes. All the copies of HOME are HOME."""
    nodes = HOME + 1
    for node in range(HOME + 1, graph.nodes):
        left = wide(counts[node])
        for copy in range(copies_at[node], copies_at[node + 1]):
            taken, end = trailing_zeros(left), wide(new.first[nodes])
            for arrow in range(graph.first[node], graph.first[node + 1]):
                if _usable(graph, arrow, field, counts) >> taken & 1:
                    head, after = graph.heads[arrow], taken + label_of(graph, arrow, field).hits
                    rank = popcount(wide(counts[head]) & (1 << after) - 1)
                    new.heads[end] = copies[copies_at[head] + rank]
                    new.rows[end], end = graph.rows[arrow], end + 1
            new.first[nodes + 1] = end
            nodes += not _same_as_last(new, nodes)
            copies[copy], left = nodes - 1, left & left - 1
    return nodes


@compiled
def _same_as_last(graph: Graph, node: int) -> bool:
    last, first = wide(graph.first[node - 1]), wide(graph.first[node])
    same = wide(graph.first[node + 1]) - first == first - last
    for i in range(first - last if same else 0):
        same &= graph.heads[last + i] == graph.heads[first + i]
        same &= graph.rows[last + i] == graph.rows[first + i]
    return same
