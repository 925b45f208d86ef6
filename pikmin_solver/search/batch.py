"""Solving many boards with one set of cores and one memory budget.

Most boards are easy, so each first gets a short turn on one core, several side by side. One that is
still unproved when its result is due carries on with all the cores and the rest of the memory.
"""

from collections import deque
from collections.abc import Generator, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from itertools import islice

from pikmin_solver.puzzle.board import Board
from pikmin_solver.search.crew import Crew, available_cores
from pikmin_solver.search.memory import MIB, Memory
from pikmin_solver.search.options import Options
from pikmin_solver.search.result import Result
from pikmin_solver.search.solver import FIRST_EFFORT, Solver
from pikmin_solver.search.task import Task

SHORT_TURN = 32_000  # the effort of its last round
SHORT_TURN_ROOM = 24 * MIB


def solve_many(boards: Iterable[Board], options: Options) -> Generator[Result, None, None]:
    crew = Crew(options.jobs or available_cores())
    room = Memory.within(options.memory).room
    ahead = min(2 * (crew.jobs - 1), room // 4 // SHORT_TURN_ROOM)
    quiet = replace(options, on_progress=None)
    upcoming = iter(boards)
    waiting: deque[tuple[Solver, Future[None] | None]] = deque()

    with ThreadPoolExecutor(crew.jobs) as pool:
        while True:
            stopped = options.stop is not None and options.stop.is_set()
            for board in islice(upcoming, 0 if stopped else 1 + ahead - len(waiting)):
                # The very first call may compile, and must be able to say so.
                solver = Solver(Task(board, options, Crew(1), Memory(SHORT_TURN_ROOM)))
                # Tiny boards end here, in less time than it takes to hand them to a thread.
                solver.run(FIRST_EFFORT)
                solver.task.options = quiet
                turn = None if solver.finished else pool.submit(solver.run, SHORT_TURN)
                waiting.append((solver, turn))
            if not waiting:
                return
            solver, turn = waiting.popleft()
            if turn:
                turn.result()
                task = solver.task
                task.options, task.crew = options, crew
                task.memory = Memory(room - ahead * SHORT_TURN_ROOM)
                solver.run()
            yield solver.result()
