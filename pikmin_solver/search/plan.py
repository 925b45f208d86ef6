"""How a solve divides its work among pattern databases, beams and the proof.

Work is counted in expansions, never in seconds, so the route does not depend on the machine. It
goes in rounds of doubling effort, so an easy board never pays for what a hard one needs. How fast
the proof's work has grown with its bound gives a forecast of what is left. A database, or a beam,
may cost a share of that forecast, within a lead over the work so far: a database over that since
the route last improved, and a beam over this round's, until the beams' allowance is spent. A beam
that fails to beat the route halves the next one's share. While the proof is out of sight, every
other beam explores, and half of a beam's work goes to improving the best route. Once the positions
are running out with no route, neither beams nor databases have a lead. CEGAR takes over once
enough positions share their placement, and IDA* once the forecast is more than A* has room for.
"""

from collections.abc import Callable

from pikmin_solver.search.engine.context import SearchContext
from pikmin_solver.search.engine.novelty import EXPLORING, GREEDY
from pikmin_solver.search.result import Phase

FIRST_EFFORT = 2_000
USUAL_GROWTH = 2.2  # of the work from one f to the next, until that can be measured
SLOW_GROWTH = 1.36  # with no route and less than this, the positions are running out
WIDEST_GAP = 50  # between the bounds; any wider is as hopeless
DATABASE_SHARE, BEAM_SHARE = 0.55, 0.03
CEGAR_DATABASE_SHARE = 0.3  # no database sees the wear, so a larger one saves CEGAR less
LEAD = 6
QUICK_LEAD, QUICK_WORK = 32, 1_500_000  # the lead of a database that is hardly noticed
MOST_BEAM_WORK = 5_000_000  # after this, beams get only their share of a round's effort
SAMPLE_EFFORT = 30_000  # before this, A* has seen too little to call for special methods
CEGAR_COST = 1.8  # of an expansion, so it pays from this many positions for each placement


class Plan:
    def __init__(self, context: SearchContext) -> None:
        self.context = context
        self.method: Phase = "idastar" if context.options["algorithm"] == "idastar" else "astar"
        self.effort = FIRST_EFFORT  # for the proof, by that method, in this round
        # For the last beam: its weight, and whether the proof was out of sight.
        self.novelty_weight, self.is_far = EXPLORING, False
        self._growth, self._beam_work = USUAL_GROWTH, 0
        self._best, self._found_at = context.upper_bound, 0
        self.restart_proof()

    def restart_proof(self) -> None:
        """On a new heuristic the proof is measured anew, and a beam that failed may do better."""
        self._proof_work = self._width = self._failures = 0
        self._work_to: dict[int, int] = {}  # each bound

    def note_beam(self, expanded: int) -> None:
        self._beam_work += expanded
        self._failures += self.context.moves is not None
        if self.context.upper_bound < self._best:
            self._best, self._found_at = self.context.upper_bound, self.context.expanded
            self._failures = 0

    def note_proof(self, expanded: int) -> None:
        self._proof_work += int(expanded * (CEGAR_COST if self.method == "sieve" else 1))
        if (bound := self.context.lower_bound) not in self._work_to:
            if earlier := [each for each in self._work_to if each <= bound - 2][1:]:
                ratio = self._proof_work / max(self._work_to[earlier[-1]], 1)
                self._growth = (self._growth + ratio ** (1 / (bound - earlier[-1]))) / 2
            self._work_to[bound] = self._proof_work

    @property
    def _gap(self) -> int:
        return min(self.context.upper_bound - self.context.lower_bound, WIDEST_GAP)

    @property
    def forecast(self) -> float:
        so_far = self._work_to.get(self.context.lower_bound, self._proof_work)
        return max(so_far * max(self._growth, SLOW_GROWTH) ** self._gap - self._proof_work, 0)

    @property
    def _is_running_out(self) -> bool:
        return self.context.moves is None and self._growth < SLOW_GROWTH

    def wants_database(self, cost: float) -> bool:
        done = self.context.expanded
        lead = 1 / LEAD if self._is_running_out else LEAD
        most = max(lead * (done - self._found_at), min(QUICK_LEAD * done, QUICK_WORK))
        share = CEGAR_DATABASE_SHARE if self.method == "sieve" else DATABASE_SHARE
        return cost <= min(share * self.forecast, most)

    def wants_cegar(self, positions_per_placement: Callable[[], float]) -> bool:
        """It needs a bound to work up to, and with little left A* might as well finish."""
        return (
            0 < self._gap < WIDEST_GAP
            and self._growth >= SLOW_GROWTH  # as each of its bounds starts afresh
            and SAMPLE_EFFORT <= self.effort <= min(self.forecast / CEGAR_COST, QUICK_WORK)
            and positions_per_placement() >= CEGAR_COST
        )

    def wants_idastar(self, room: Callable[[], int]) -> bool:
        """Given what A* has room for. Its work on a bound that it cannot finish would be lost."""
        return (
            self.context.moves is not None
            and self._proof_work >= QUICK_WORK
            and room() < min(self.forecast, LEAD**2 * self._proof_work)
        )

    def beam_width(self, database_cost: float) -> int:
        """That of this round's beam, given the next database. 0 unless it is twice the last."""
        context = self.context
        forecast = min(self.forecast, database_cost + self.forecast / LEAD)
        left = 0 if self._is_running_out else MOST_BEAM_WORK - self._beam_work
        most = min(max(left, BEAM_SHARE * self.effort), LEAD * self.effort)
        share = BEAM_SHARE * forecast / 2**self._failures
        work = max(min(share, most), FIRST_EFFORT)
        # A beam expands about half its width at each depth.
        width = 1 + int(2 * work / min(context.upper_bound, context.lower_bound + WIDEST_GAP))
        if width < 2 * self._width:
            return 0
        self.is_far = share > most and self._growth >= SLOW_GROWTH and self.effort >= SAMPLE_EFFORT
        explores = self.novelty_weight == GREEDY and self.is_far
        self.novelty_weight = EXPLORING if explores else GREEDY
        self._width = width
        return width
