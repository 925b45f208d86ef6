"""A board as the kernels see it, and making its heuristic stronger."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from pikmin_solver.native import Int16s, Int64s
from pikmin_solver.puzzle.board import Board
from pikmin_solver.puzzle.tiles import TREASURE
from pikmin_solver.search.engine.ledger import Ledger
from pikmin_solver.search.heuristics.distances import (
    bfs_distances,
    find_arrows,
    find_leapers,
    manhattan_distances,
)
from pikmin_solver.search.heuristics.estimate import NO_PAIRS, Heuristic, count_stragglers
from pikmin_solver.search.heuristics.gates import NO_GATES, Gates, find_gates
from pikmin_solver.search.heuristics.groups import NO_GROUPS, TABLE_NAMES, empty_groups
from pikmin_solver.search.heuristics.promise import NO_PATHS, Paths, find_paths
from pikmin_solver.search.heuristics.tables.builder import fill_groups
from pikmin_solver.search.heuristics.tables.company import make_company
from pikmin_solver.search.heuristics.wear import NO_ERRANDS, Errands, find_errands
from pikmin_solver.search.positions.colours import merged_grid
from pikmin_solver.search.positions.keys import KeyFormat, plan_keys
from pikmin_solver.search.positions.outcomes import find_outcomes
from pikmin_solver.search.positions.spots import Spots, find_spots
from pikmin_solver.search.positions.walks import remember_walks
from pikmin_solver.search.positions.workbench import Workbench, make_workbench


class Problem(NamedTuple):
    spots: Spots
    keys: KeyFormat
    heuristic: Heuristic
    errands: Errands
    gates: Gates
    paths: Paths
    walks: Int64s
    start: Int16s  # the Pikmin


class Benches:
    """A workbench for each core, made when that core is first wanted."""

    def __init__(self, problem: Problem) -> None:
        self._make = partial(make_workbench, problem.spots, problem.keys, problem.walks)
        self.first = self._make()
        self._all = [(self.first,)]

    def for_workers(self, count: int) -> list[tuple[Workbench]]:
        """Each worker's own arguments, for `Cores.share`."""
        self._all += [(self._make(),) for _ in range(count - len(self._all))]
        return self._all[:count]


def make_problem(board: Board, switches: int, heuristic: str) -> Problem:
    """`auto` starts without tables of groups, and gains them from `with_tables`."""
    tiles, pikmin = merged_grid(board, switches)
    spots = find_spots(tiles, pikmin, switches)
    outcomes = find_outcomes(spots, len(pikmin))
    arrows = find_arrows(spots, outcomes)
    leapers = find_leapers(spots, outcomes, arrows)
    if heuristic == "zero":
        distances = np.zeros(spots.total, np.int16)
    elif heuristic == "manhattan":
        distances = manhattan_distances(spots, leapers)
    else:
        distances = bfs_distances(arrows)
    treasures = tiles.count(TREASURE) if heuristic == "auto" else 0
    return Problem(
        spots,
        plan_keys(spots, len(pikmin)),
        Heuristic(spots.total, distances, leapers, treasures),
        NO_ERRANDS,
        NO_GATES,
        NO_PATHS,
        remember_walks(spots),
        np.array(pikmin, np.int16),
    )


def with_wear(problem: Problem) -> Problem:
    """The problem with what is known of wear: errands, gates, and the paths for a beam."""
    if problem.paths is not NO_PATHS:
        return problem
    spots, keys = problem.spots, problem.keys
    outcomes = find_outcomes(spots, keys.crowd)
    arrows = find_arrows(spots, outcomes)
    distances = bfs_distances(arrows)
    errands = find_errands(spots, keys, arrows, distances)
    gates = find_gates(spots, keys, errands, arrows, distances)
    return problem._replace(errands=errands, gates=gates, paths=find_paths(spots, keys, outcomes))


def with_tables(problem: Problem, size: int, ledger: Ledger) -> Problem:
    """The problem with a table of groups of `size`, for the routes that the ledger still seeks.

    It draws on the pairs and triples. They cost little, and a nearer deadline sharpens them, so
    they are made anew.
    """
    if not size:
        return problem
    spots, heuristic = problem.spots, problem.heuristic._replace(pairs=NO_PAIRS)
    outcomes, triples = find_outcomes(spots, problem.keys.crowd), NO_GROUPS

    def run(
        function: Callable[..., int], common: tuple[Any, ...], own: Sequence[tuple[Any, ...]]
    ) -> int:
        ledger.check("tables")
        return ledger.cores.share(function, common, own)

    for members in sorted({2, min(3, size), size}):
        groups = empty_groups(spots.total, members)
        triples = groups if members == 3 else triples
        company = make_company(outcomes, heuristic.pairs, triples.entries)
        fill_groups(groups, spots, company, ledger.deadline, ledger.cores.jobs, run)
        heuristic = heuristic.with_groups(groups)
        ledger.use(TABLE_NAMES[members])
    stragglers = count_stragglers(problem.keys.crowd, size)
    return with_wear(problem)._replace(heuristic=heuristic._replace(asked=stragglers))
