"""Trying random paths of a graph: either one is a real route, or they show which cell to blame."""

import numpy as np

from pikmin_solver.native import Int64s, Words, call, compiled, kernel, wide
from pikmin_solver.puzzle.rules import DIRECTIONS
from pikmin_solver.search.positions.keys import hash_key
from pikmin_solver.search.sifting.graph import HOME, Graph, direction_of, label_of

PROBES = 100


def probe(graph: Graph, longest: int) -> tuple[str, int]:
    """A real route if one turns up, and the field that most paths disagree about.

    If they only run into dead ends, any field will do, as every split removes those.
    """
    path, dice = np.empty(longest, np.int64), np.zeros(1, np.uint32)
    faults = np.zeros(graph.labels.keys.fields, np.int64)
    length = call(try_paths, graph, PROBES, path, faults, dice)
    route = "".join(DIRECTIONS[direction_of(graph, arrow)] for arrow in path[:length])
    return route, int(faults.argmax())


@kernel
def try_paths(graph: Graph, count: int, path: Int64s, faults: Int64s, dice: Words) -> int:
    """Returns the length of a path that gets home with no fault, or 0."""
    for _ in range(count):
        length = _draw_path(graph, path, dice)
        is_real = graph.heads[path[length - 1]] == HOME
        for field in range(graph.labels.keys.fields):
            if not _agrees(graph, path, length, field):
                faults[field] += 1
                is_real = False
        if is_real:
            return length
    return 0


@compiled
def _draw_path(graph: Graph, path: Int64s, dice: Words) -> int:
    """The dice are a counter, which is hashed, so that a board always gets the same route."""
    node, length = graph.nodes - 1, 0
    while graph.first[node] < graph.first[node + 1]:
        dice[0] += 1
        first = wide(graph.first[node])
        path[length] = first + (hash_key(dice, 0, 1) >> 31) % (wide(graph.first[node + 1]) - first)
        node, length = wide(graph.heads[path[length]]), length + 1
    return length


@compiled
def _agrees(graph: Graph, path: Int64s, length: int, field: int) -> bool:
    taken = 0
    for i in range(length):
        hits, allowed = label_of(graph, path[i], field)
        if not allowed >> taken & 1:
            return False
        taken += hits
    return True
