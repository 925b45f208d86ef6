"""The plan of a solve: which table to build and which search to run, and for how long.

The work goes in rounds of growing effort, so an easy board never pays for what a hard one needs.
Effort is counted in expansions, never in seconds, so the route does not depend on the machine.
"""

import numpy as np

from pikmin_solver.puzzle.board import Board
from pikmin_solver.search import memory, native
from pikmin_solver.search.astar import AStar, OutOfMemory
from pikmin_solver.search.beam import beam_search
from pikmin_solver.search.crew import Crew, available_cores
from pikmin_solver.search.distances import NEVER
from pikmin_solver.search.expander import Expander
from pikmin_solver.search.expansion import Problem
from pikmin_solver.search.group_builder import build_groups
from pikmin_solver.search.groups import MAX_GROUP, count_groups
from pikmin_solver.search.heuristic import make_heuristic
from pikmin_solver.search.idastar import IdaStar
from pikmin_solver.search.keys import plan_layout
from pikmin_solver.search.memory import Memory
from pikmin_solver.search.options import Options
from pikmin_solver.search.outcomes import find_outcomes
from pikmin_solver.search.result import Result, Status
from pikmin_solver.search.spots import find_spots, merge_colours
from pikmin_solver.search.task import INFINITY, LimitReached, Task

FIRST_EFFORT = 2_000
GROWTH = 4
GROUP_COST = 1.0
BEAM_PART = 2
WIDEST_BEAM = 1 << 16
ENDLESS = 1 << 60


def solve_one(board: Board, options: Options) -> Result:
    crew = Crew(options.jobs or available_cores())
    solver = Solver(Task(board, options, crew, Memory.within(options.memory)))
    solver.run()
    return solver.result()


class Solver:
    def __init__(self, task: Task) -> None:
        self.task = task
        self.finished = False
        self._effort = 0
        self._seconds = 0.0
        self._estimate = 0
        self._use_ida = task.options.algorithm == "idastar"
        self._search: AStar | IdaStar | None = None
        self._beam_width = 0

    def run(self, most_effort: int = ENDLESS) -> None:
        """Work until finished, or up to a round of this effort. A later call carries on."""
        task = self.task
        try:
            try:
                native.load(lambda: task.check("compiling"))
            finally:
                task.start_clock(self._seconds)
            if not self._effort and not self.finished:
                self._prepare()
            while not task.proved and not self.finished and self._effort <= most_effort:
                self._round()
                self._effort *= GROWTH
            self.finished |= task.proved
        except (LimitReached, OutOfMemory, MemoryError):
            self.finished = True
        self._seconds = task.seconds
        if self.finished:
            self._search = None

    def result(self) -> Result:
        task = self.task
        status: Status
        if task.moves is None:
            status = "unsolvable" if task.proved else "unknown"
        else:
            status = "optimal" if task.proved else "solved"
        return Result(
            status=status,
            moves=task.moves,
            lower_bound=None if status == "unsolvable" else task.lower_bound,
            expanded=task.expanded,
            seconds=self._seconds,
            algorithm="idastar" if self._use_ida else "astar",
            heuristic=task.options.heuristic,
            estimate=None if self._estimate == NEVER else self._estimate,
        )

    def _prepare(self) -> None:
        task = self.task
        self._effort = FIRST_EFFORT
        if task.board.cleared:
            task.offer("")
            return
        tiles, pikmin = merge_colours(task.board).grid()
        spots = find_spots(tiles, pikmin)
        self._outcomes = find_outcomes(spots, len(pikmin))
        heuristic = make_heuristic(task.options.heuristic, spots, self._outcomes)
        layout = plan_layout(spots, len(pikmin))
        self._adopt(Problem(spots, layout, heuristic, np.array(pikmin, np.int16)))

    def _adopt(self, problem: Problem) -> None:
        """Start afresh with a new heuristic, keeping the best route and the bound."""
        self._problem, self._beam_width = problem, 0
        expander = Expander(self.task, problem, "astar", memory.SEEN_TABLE)
        self._estimate = expander.root_h
        self.task.prove(INFINITY if self._estimate == NEVER else self._estimate)
        self._search = (IdaStar if self._use_ida else AStar)(self.task, expander)

    def _round(self) -> None:
        task = self.task
        while not task.proved and (size := self._affordable_group()):
            self._search = None  # frees its memory
            spots, _, heuristic, _ = problem = self._problem
            groups = build_groups(task, spots, self._outcomes, heuristic, size)
            self._adopt(problem._replace(heuristic=heuristic.with_groups(groups)))
        # Most small boards are proved in the first round, sooner than a beam could be set up.
        if not task.proved and task.options.algorithm == "auto" and self._effort > FIRST_EFFORT:
            self._look_for_route()
        if not task.proved:
            self._prove()

    def _affordable_group(self) -> int:
        """The size of the next table of groups if it is time to build it, or else 0."""
        size = max(self._problem.heuristic.groups.size, 1) + 1
        if self.task.options.heuristic != "auto" or size > min(
            MAX_GROUP, self._problem.layout.crowd
        ):
            return 0
        entries = count_groups(self._problem.spots.total, size)
        due = entries * GROUP_COST <= self._effort
        return (
            size if due and self.task.memory.grant(memory.GROUP_TABLES, entries) == entries else 0
        )

    def _look_for_route(self) -> None:
        depth = self.task.lower_bound + 8
        width = min(WIDEST_BEAM, max(1, self._effort // (BEAM_PART * depth)))
        if width > self._beam_width:
            self._beam_width = width
            beam_search(self.task, self._problem, width)

    def _prove(self) -> None:
        task, search = self.task, self._search
        assert search is not None
        until = min(task.expanded + self._effort, task.options.max_expanded or ENDLESS)
        task.check("idastar" if self._use_ida else "astar")
        try:
            search.run(until)
        except (OutOfMemory, MemoryError):
            if task.options.algorithm != "auto" or self._use_ida:
                raise
            self._use_ida = True
            self._search = IdaStar(task, search.expander)
