"""Compare the solver with the naive one on random boards, in every way that it can run.

    python -m scripts.soak --boards 20000 --seed 1

Each board gets random variants. It is solved under every algorithm and heuristic, and then again
with the internal thresholds made tiny, so that small boards take the paths of huge ones. Whatever
`--ways` says, it is also solved by default, and its routes are counted with the tiny thresholds.
"""

import argparse
import itertools
import random
import sys
from collections import Counter
from contextlib import ExitStack, contextmanager, suppress
from unittest.mock import patch

from pikmin_solver import Board, count_routes, solve
from pikmin_solver.search import beam, cegar, counting, plan, solver
from pikmin_solver.search.abstraction import alive, counterexamples, forward
from pikmin_solver.search.engine import expander, links, memory
from pikmin_solver.search.heuristics import estimate
from pikmin_solver.search.heuristics.pdb import builder
from pikmin_solver.search.options import ALGORITHMS, HEURISTICS
from tests import naive

# From the first expansions on: beams too narrow, also from along a route; every database of modest
# size; and all threads.
EAGER = [
    (plan, {"FIRST_EFFORT": 1}),
    (plan.Plan, {"wants_database": lambda _, cost: cost <= 25_000}),
    (solver, {"beam_search": beam.improve_route}),
    (beam, {"OPENINGS": (0.2, 0.6)}),
    (counting, {"NARROWEST": 1}),
    (estimate, {"SPARE_STRAGGLERS": 0}),
    (builder, {"ENTRIES_A_CORE": 500}),
    (expander, {"PARENTS_A_CORE": 1, "FIRST_SLOTS": 1}),
]
# CEGAR takes over as soon as it can, in tiny batches.
ABSTRACTING = [
    *EAGER,
    (plan.Plan, {"wants_cegar": lambda self, _: self.context.upper_bound < 200}),
    (forward, {"SLICE": 1}),
]
# And it has the most to refine: no beams, filters that leak, and a single counterexample.
REFINING = [
    *ABSTRACTING,
    (plan.Plan, {"beam_width": lambda self, _: 0}),
    (alive, {"SPARSENESS": 1}),
    (counterexamples, {"SAMPLED_PATHS": 1}),
]
# IDA* takes over from A* as soon as there is a route to beat.
HANDING_OVER = [*EAGER, (plan.Plan, {"wants_idastar": lambda self, _: bool(self.context.moves)})]
# A* runs out of memory after four positions.
CRAMPED = [(links, {"FIRST_IDS": 4}), (memory, {"LINKS": 0})]
# And IDA*'s table then holds only 128.
FORGETFUL = [*CRAMPED, (memory, {"CLOSED_TABLE": 0}), (expander, {"FIRST_SLOTS": 4})]
FORGETFUL_PATIENCE = 5_000  # expansions; with so small a table a proof can take for ever
# In 150M its stack holds a few positions, so it goes partly breadth first and partly depth first.
SHALLOW = [*CRAMPED, (memory, {"IDA_STACK": 1e-5})]


@contextmanager
def thresholds(changes):
    with ExitStack() as stack:
        for module, values in changes:
            stack.enter_context(patch.multiple(module, **values))
        yield


def runs(rng, length):
    """The ways to solve one board: a label, the thresholds, and the options."""
    for algorithm, heuristic in itertools.product(ALGORITHMS, HEURISTICS):
        yield "plain", [], {"algorithm": algorithm, "heuristic": heuristic}
    yield "eager", EAGER, {"jobs": 1}
    method = {"algorithm": rng.choice(ALGORITHMS), "heuristic": rng.choice(HEURISTICS)}
    yield "eager", EAGER, {"jobs": rng.randint(1, 4), **method}
    # With no press to spare, a database that errs by one loses the route.
    for algorithm in ALGORITHMS if length else ():
        yield "tight", EAGER, {"jobs": 1, "algorithm": algorithm, "max_length": length}
    for longest in (None, length, length + 3) if length else (12,):
        changes = rng.choice([ABSTRACTING, REFINING, REFINING]) if longest else ABSTRACTING
        yield "cegar", changes, {"jobs": rng.randint(1, 3), "max_length": longest}
    yield "cramped", CRAMPED, {"heuristic": rng.choice(HEURISTICS)}
    yield "cramped", CRAMPED + EAGER, {"heuristic": rng.choice(HEURISTICS), "jobs": 2}
    yield "handed", HANDING_OVER, {"heuristic": rng.choice(HEURISTICS)}
    limit = {"max_expanded": FORGETFUL_PATIENCE}
    yield "forgetful", FORGETFUL, {"heuristic": rng.choice(HEURISTICS), **limit}
    # With a bound IDA* takes wide frames, and a pass may meet a longer route before a shortest.
    bounded = {"max_length": (length or 9) + 4, "memory": "150M", **limit}
    for changes in (SHALLOW, SHALLOW + EAGER, SHALLOW + FORGETFUL, FORGETFUL + EAGER):
        yield "frames", changes, {"heuristic": rng.choice(HEURISTICS), **bounded}


def agrees(result, length, options):
    if result.proved:
        return result.length == length
    if (longest := options.get("max_length")) and result.stopped_by != "expansions":
        # That proves only that no route is so short.
        return length is None and (result.moves, result.lower_bound) == (None, longest + 1)
    return "max_expanded" in options and (
        length is None or result.lower_bound <= length <= (result.length or length)
    )


def is_trivial(board, variants):
    """Most random boards are won in a few presses, or plainly lost. Few of those are needed."""
    glance = solve(board, heuristic="bfs", variants=variants, max_expanded=3_000)
    return glance.estimate is None or (glance.length or 6) < 6


def check(code, variants, rng, tally, ways):
    """Yields a line for each disagreement. Raises TooBig if the naive solver gives up."""
    board = Board.parse(code)
    length, count = naive.count_shortest(code, 3_000, variants)
    tally.update(["boards", "unsolvable" if length is None else "solvable"])
    chosen = list(runs(rng, length))
    for label, changes, options in rng.sample(chosen, ways) if ways else chosen:
        with thresholds(changes), patch.object(cegar, "refine", wraps=cegar.refine) as refine:
            result = solve(board, variants=variants, **options)
        tally.update(["solves", f"{label} {result.algorithm}", *result.methods])
        tally["refinements"] += refine.call_count
        if not agrees(result, length, options):
            yield f"{code} {variants} takes {length}, but {label} {options} gave {result}"
    result = solve(board, variants=variants)
    failing = naive.fails_under(code, result.moves, variants) if result.moves else ()
    if not agrees(result, length, {}) or result.fails_under != failing:
        yield f"{code} {variants} takes {length}, not {result}, or that fails under {failing}"
    with thresholds(EAGER):
        if (counted := count_routes(board, variants=variants, jobs=1)) != count:
            yield f"{code} {variants} has {count} shortest routes, not {counted}"


def soak(boards, seed, ways=None):
    """Returns a count of what was tried, and a line for each disagreement."""
    rng, tally, faults = random.Random(seed), Counter(), []
    while tally["boards"] < boards:
        code = naive.random_code(rng, most_pikmin=6, worn=rng.random() < 0.6)
        variants = naive.random_variants(rng) if rng.random() < 0.7 else ()
        if is_trivial(Board.parse(code), variants) and rng.random() > 0.05:
            continue
        with suppress(naive.TooBig):
            faults += check(code, variants, rng, tally, ways)
    return tally, faults


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--boards", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--ways", type=int, help="for each board, drawn at random; default: all")
    arguments = parser.parse_args()
    tally, faults = soak(arguments.boards, arguments.seed, arguments.ways)
    print(*faults, dict(tally), f"{len(faults)} disagreements", sep="\n")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
