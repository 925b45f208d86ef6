"""One solve, round by round: perhaps a larger database, perhaps a wider beam, then the proof.

The proof is A*, which among many soft rocks may pass it to CEGAR. If memory is too short for
either, IDA* takes over. plan.py says how much of each to do.
"""

from collections.abc import Callable
from math import inf

from pikmin_solver.search.astar import AStar
from pikmin_solver.search.beam import beam_search, improve_route
from pikmin_solver.search.cegar import Cegar, positions_per_placement
from pikmin_solver.search.engine import memory
from pikmin_solver.search.engine.context import INFINITY, SearchContext
from pikmin_solver.search.engine.expander import Expander
from pikmin_solver.search.engine.problem import Problem, make_problem, with_databases, with_paths
from pikmin_solver.search.engine.stepwise import Stepwise
from pikmin_solver.search.guesses import weigh_guesses
from pikmin_solver.search.heuristics.patterns import MAX_PATTERN, table_bytes
from pikmin_solver.search.heuristics.pdb.builder import work_to_build
from pikmin_solver.search.idastar import IdaStar
from pikmin_solver.search.plan import Plan
from pikmin_solver.search.positions.keys import has_soft_rocks
from pikmin_solver.search.positions.spots import NEVER
from pikmin_solver.search.result import Phase

ENDLESS = 1 << 60
STEPS = 4  # in which a round of the proof is watched
PROOFS: dict[Phase, Callable[[SearchContext, Expander], AStar | Stepwise]] = {
    proof.phase: proof for proof in (AStar, Cegar, IdaStar)
}


class Solver:
    """A solve that can be paused between rounds."""

    def __init__(self, context: SearchContext) -> None:
        self.context = context
        self.finished = False
        self._memory = context.memory  # all of it; the context's is what the databases leave
        self._problem: Problem | None = None
        self._search: AStar | Stepwise | None = None  # the proof, once started
        self._largest_pattern = min(MAX_PATTERN, max(len(context.board.pieces), 2))
        self._plan = Plan(context)
        context.use(self._plan.method)

    def run(self, most_words: int = ENDLESS) -> None:
        """Work until finished, or until a round would expand more words of keys than this."""
        context = self.context
        if self.finished:
            return
        with context.within_limits():
            context.load_kernels()
            context.start_clock()
            if context.board.cleared:
                context.offer("")
            while not context.proved:
                self._round()
                self._plan.effort *= 2
                if not context.proved and self._plan.effort * self.problem.keys.words > most_words:
                    return
        self.finished, self._search = True, None
        options = context.options
        if context.moves and options["max_length"] is None and not options["any_route"]:
            weigh_guesses(context, self.problem)

    @property
    def problem(self) -> Problem:
        if self._problem is None:
            context = self.context
            self._problem = make_problem(
                context.board, context.switches, str(context.options["heuristic"])
            )
        return self._problem

    def _round(self) -> None:
        context = self.context
        if self._search is None:
            self._start_search()
        self._consider_database()
        # Most small boards are proved in the first round, sooner than a beam could be set up.
        if not context.proved and context.options["algorithm"] == "auto" and context.expanded:
            self._look_for_route()
            self._consider_cegar()
            self._consider_database()
            self._consider_idastar()
        if not context.proved:
            self._prove()

    def _start_search(self) -> None:
        """Start afresh on the present heuristic. The context keeps its best route and its bound."""
        expander = Expander(self.context, self.problem, "astar", memory.CLOSED_TABLE)
        self._plan.restart_proof()
        self.context.estimate = INFINITY if expander.root_h == NEVER else expander.root_h
        self.context.prove(self.context.estimate)
        self._hand_over(self._plan.method, expander)

    def _hand_over(self, method: Phase, expander: Expander) -> None:
        """Carry on from the bound that is proved. A*'s queue goes; IDA* keeps its table."""
        self._plan.method = method
        self.context.use(method)
        self._search = PROOFS[method](self.context, expander)

    def _consider_cegar(self) -> None:
        search, problem = self._search, self.problem
        if not isinstance(search, AStar) or "sieve" in self.context.methods:
            return  # it has one chance
        if not problem.heuristic.asked or not has_soft_rocks(problem.keys):
            return  # it needs a database, and Bulborbs alone make too few kinds of wear
        if self._plan.wants_cegar(
            lambda: positions_per_placement(search.expander.closed, problem.keys)
        ):
            self._hand_over("sieve", search.expander)

    def _consider_idastar(self) -> None:
        if isinstance(search := self._search, AStar) and self._plan.wants_idastar(search.room):
            self._hand_over("idastar", search.expander)

    def _consider_database(self) -> None:
        if not self.context.proved and self._plan.wants_database(self._next_database()):
            self._build_database()

    def _build_database(self) -> None:
        self._search = None  # frees its memory first
        try:
            self._problem = with_databases(
                self.problem, self.problem.heuristic.next_size, self.context
            )
        except MemoryError:
            self._largest_pattern = 0
        self.context.memory = self._memory.beside(self.problem.heuristic.nbytes)
        self._start_search()

    def _next_database(self) -> float:
        """The work of building the next database. Infinite if there can be none."""
        context, problem = self.context, self.problem
        size = problem.heuristic.next_size
        if context.options["heuristic"] != "auto" or size > self._largest_pattern:
            return inf
        if not self._memory.allows(memory.DATABASES, table_bytes(problem.spots.total, size)):
            return inf
        # Whoever asks for one search alone wants to see it work on the pair tables.
        if size == 2 and context.options["algorithm"] != "auto":
            return 0
        return work_to_build(problem.spots.total, size, problem.keys.crowd)

    def _look_for_route(self) -> None:
        context, before = self.context, self.context.expanded
        if width := self._plan.beam_width(self._next_database()):
            self._problem = with_paths(self.problem)
            search = improve_route if context.moves and self._plan.is_far else beam_search
            search(context, self.problem, width, self._plan.novelty_weight)
            self._plan.note_beam(context.expanded - before)

    def _prove(self) -> None:
        context, search = self.context, self._search
        assert search is not None
        context.check(self._plan.method)
        until = min(
            context.expanded + self._plan.effort, context.options["max_expanded"] or ENDLESS
        )
        try:
            while not context.proved and (before := context.expanded) < until:
                search.run(min(until, before + 1 + self._plan.effort // STEPS))
                self._plan.note_proof(context.expanded - before)
        except MemoryError:
            if isinstance(search, Cegar):  # A* would need more still
                self._plan.method, self._search = "idastar", None
            elif isinstance(search, AStar) and context.options["algorithm"] == "auto":
                self._hand_over("idastar", search.expander)
            else:
                raise
