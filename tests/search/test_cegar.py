import random
from collections import Counter

import pytest

from pikmin_solver import Board, count_routes, solve
from pikmin_solver.puzzle.variants import switches_of
from pikmin_solver.search import cegar
from pikmin_solver.search.abstraction import diagram as diagrams
from pikmin_solver.search.abstraction import forward
from pikmin_solver.search.abstraction.alive import ALL_ALIVE
from pikmin_solver.search.abstraction.intervals import at_least, plan_intervals
from pikmin_solver.search.abstraction.refinement import refine
from pikmin_solver.search.engine import memory
from pikmin_solver.search.engine.context import SearchContext
from pikmin_solver.search.engine.expander import Expander
from pikmin_solver.search.engine.problem import make_problem, with_databases
from pikmin_solver.search.options import Keywords
from scripts.random_boards import scatter
from scripts.soak import ABSTRACTING, REFINING, thresholds
from tests import naive
from tests.search.test_solve import hard


def quarry(rng):
    """Too large for the naive solver, and so large enough for spurious routes."""
    team = rng.choices(rng.choice(["R", "RW", "W", "PR"]), k=rng.randint(2, 4))
    return scatter(rng, 10, 7, ["T", *team, *rng.choices("1122223345#_@w", k=20)])


@pytest.fixture
def refinements(monkeypatch):
    """How many have left a path, and how many none."""
    tally = Counter()

    def counted(*arguments):
        diagram = refine(*arguments)
        tally[diagram is not None] += 1
        return diagram

    monkeypatch.setattr(cegar, "refine", counted)
    return tally


@pytest.mark.parametrize(("changes", "seed"), [(ABSTRACTING, 3), (REFINING, 4), (REFINING, 5)])
def test_it_agrees_with_a_star_under_random_variants(refinements, changes, seed):
    rng = random.Random(seed)
    for _ in range(200):
        board, variants = quarry(rng), naive.random_variants(rng)
        plain = solve(board, variants=variants, algorithm="astar", max_expanded=200_000)
        if plain.status == "optimal":
            longest = plain.length + rng.randrange(-1, 3)
            with thresholds(changes):
                result = solve(board, variants=variants, max_length=longest)
            expected = plain.length, plain.length if longest >= plain.length else None
            assert (result.lower_bound, result.length) == expected, (board, variants)
    assert min(refinements[True], refinements[False]) > 5


def test_each_route_is_found_though_it_is_the_only_one_among_spurious_ones(refinements):
    rng, boards = random.Random(6), 0
    while boards < 60:
        board, variants = quarry(rng), naive.random_variants(rng)
        shortest = solve(board, variants=variants, max_expanded=2_000, max_length=18)
        if shortest.status == "optimal" and count_routes(board, variants=variants) == 1:
            with thresholds(REFINING):
                result = solve(board, variants=variants, max_length=shortest.length)
            assert result.moves == shortest.moves, (board, variants)
            boards += 1
    assert refinements[True] > 20


def test_copies_are_joined_again_so_that_a_diagram_full_of_spurious_routes_stays_small(monkeypatch):
    sizes = []

    def measured(diagram, *arguments):
        sizes.append(diagram.nodes)
        return refine(diagram, *arguments)

    monkeypatch.setattr(cegar, "refine", measured)
    result = solve(hard("random-slow/soft-01.txt"))
    assert (result.status, result.length) == ("optimal", 42)
    assert len(sizes) > 10
    assert max(sizes) < 300_000


@pytest.mark.parametrize("variants", [(), ("double-bump", "step-in")])
@pytest.mark.parametrize("code", ["R1T", "R(15)T(14)R", "W(15).T/R98./.(12).R"])
def test_the_shortest_routes_and_the_hardest_rocks_at_every_bound(code, variants):
    length, _ = naive.count_shortest(code, 200_000, variants)
    for longest in range(max(length - 3, 0), length + 3):
        with thresholds(REFINING):
            result = solve(Board.parse(code), variants=variants, max_length=longest)
        assert result.length == (length if longest >= length else None)
    assert "sieve" in result.methods


def test_a_route_that_a_beam_finds_meanwhile_is_proved():
    board = hard("slow/06.txt")
    route, context = solve(board).moves, SearchContext(board, Keywords(max_length=34))
    problem = with_databases(make_problem(board, 0, "auto"), 3, context)
    context.prove(32)
    assert context.next_bound(cegar.STRIDE) == 34
    proof = cegar.Cegar(context, Expander(context, problem, "sieve", 0))
    proof.run(100)
    context.offer(route)
    proof.run(10_000_000)
    assert (context.lower_bound, context.moves) == (33, route)


def test_after_a_route_it_seeks_shorter_ones_without_a_new_first_pass(monkeypatch):
    passes, run = Counter(), forward.ForwardPass.run

    def counted(self, filters):
        passes[len(filters), all(each is ALL_ALIVE for each in filters)] += 1
        return run(self, filters)

    monkeypatch.setattr(forward.ForwardPass, "run", counted)
    board = hard("slow/06.txt")
    context = SearchContext(board, Keywords(max_length=34))
    problem = with_databases(make_problem(board, 0, "auto"), 3, context)
    context.prove(32)
    cegar.Cegar(context, Expander(context, problem, "sieve", 0)).run(100_000_000)
    assert (context.lower_bound, len(context.moves)) == (33, 33)
    assert [bound for bound, is_first in passes if is_first] == [34]
    assert passes[32, False] == 1


@pytest.mark.parametrize(
    ("variants", "last_hits"),
    [((), 0), (("double-bump",), 1), (("step-in",), 1), (("double-bump", "step-in"), 2)],
)
def test_the_rules_say_how_many_last_hits_change_a_walk(variants, last_hits):
    spots, keys, heuristic, *_ = make_problem(Board.parse("R3T"), switches_of(variants), "auto")
    assert plan_intervals(keys, spots, heuristic.distances).last_hits == last_hits


def test_whole_words_of_wear_compare_as_their_fields_do():
    spots, keys, heuristic, *_ = make_problem(Board.parse("R1(15)23(12)74189352161T"), 0, "auto")
    intervals, rng = plan_intervals(keys, spots, heuristic.distances), random.Random(1)
    for word in range(keys.words):
        masks = [int(keys.masks[i]) for i in range(keys.fields) if keys.offsets[i] >> 5 == word]
        for _ in range(500):
            one, other = (rng.getrandbits(32) & sum(masks) for _ in range(2))
            expected = sum(mask for mask in masks if one & mask >= other & mask)
            assert at_least(intervals, word, one, other) & sum(masks) == expected


def test_it_takes_over_among_soft_rocks_and_does_the_same_on_any_number_of_cores():
    results = [solve(hard("slow/06.txt"), jobs=jobs) for jobs in (1, 2, 5)]
    assert "sieve" in results[0].methods
    assert len({(each.status, each.moves, each.expanded) for each in results}) == 1


@pytest.mark.parametrize(
    ("change", "name", "length"),
    [((memory, {"CEGAR": 0}), "06", 33), ((diagrams, {"MOST_EDGES": 0}), "09", 40)],
    ids=["state", "diagram"],
)
def test_ida_star_takes_the_proof_over_when_memory_runs_short(change, name, length, refinements):
    with thresholds([change]):
        result = solve(hard(f"slow/{name}.txt"))
    assert (result.status, result.length) == ("optimal", length)
    assert {"sieve", "idastar"} <= set(result.methods)
    assert not refinements


def test_room_for_nodes_that_never_come_does_not_cost_it_the_proof():
    result = solve(hard("slow/07.txt"), memory="240M")
    assert (result.status, result.length) == ("optimal", 39)
    assert {"sieve", "idastar"} & set(result.methods) == {"sieve"}


def test_successors_that_overflow_are_made_again_from_fewer_parents(monkeypatch):
    board, fitted, expand = hard("slow/09.txt"), [], forward.ForwardPass._expand

    def watched(*arguments):
        fitted.append(expand(*arguments))
        return fitted[-1]

    monkeypatch.setattr(forward, "SLICE", 100 * forward.SLICE)
    monkeypatch.setattr(forward.ForwardPass, "_expand", watched)
    result = solve(board)
    assert (result.status, result.length) == ("optimal", 40)
    assert not all(fitted)
