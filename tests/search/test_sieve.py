import random
from collections import Counter

import pytest

from pikmin_solver import Board, solve
from pikmin_solver.puzzle.variants import switches_of
from pikmin_solver.search import sieve
from pikmin_solver.search.engine import memory, merger
from pikmin_solver.search.engine.problem import make_problem
from pikmin_solver.search.positions.blur import at_least, plan_blur
from scripts.random_boards import scatter
from scripts.soak import SIFTING, thresholds
from tests import naive
from tests.search.test_solve import hard


def quarry(rng):
    """Too large for the naive solver, and so large enough for blurring to make false routes."""
    team = rng.choices(rng.choice(["R", "RW", "W", "PR"]), k=rng.randint(2, 4))
    return scatter(rng, 10, 7, ["T", *team, *rng.choices("1122223345#_@w", k=20)])


@pytest.fixture
def siftings(monkeypatch):
    tally, sift = Counter(), sieve._sift

    def counted(*arguments, blurs):
        depths = yield from sift(*arguments, blurs=blurs)
        tally[blurs, any(len(depth.cleared) for depth in depths)] += 1
        return depths

    monkeypatch.setattr(sieve, "_sift", counted)
    return tally


@pytest.mark.parametrize("blurred", [sieve.BLURRED, *([each] for each in sieve.BLURRED), []])
def test_it_agrees_with_a_star_under_random_variants_at_every_focus(monkeypatch, siftings, blurred):
    monkeypatch.setattr(sieve, "BLURRED", blurred)
    rng = random.Random(3)
    for _ in range(200):
        board, variants = quarry(rng), naive.random_variants(rng)
        plain = solve(board, variants=variants, algorithm="astar", max_expanded=200_000)
        if plain.status == "optimal":
            longest = plain.length + rng.randrange(-1, 3)
            with thresholds(SIFTING):
                result = solve(board, variants=variants, max_length=longest)
            expected = plain.length, plain.length if longest >= plain.length else None
            assert (result.lower_bound, result.length) == expected, (board, variants)
    assert len(siftings) == (4 if blurred else 2)


@pytest.mark.parametrize(
    ("variants", "brittle"),
    [((), 0), (("double-bump",), 1), (("step-in",), 1), (("double-bump", "step-in"), 2)],
)
def test_the_rules_say_how_many_last_hits_change_a_walk(variants, brittle):
    keys = make_problem(Board.parse("R3T"), 0, "auto").keys
    assert plan_blur(keys, switches_of(variants)).brittle == brittle


def test_whole_words_of_wear_compare_as_their_fields_do():
    keys = make_problem(Board.parse("R1(15)23(12)74189352161T"), 0, "auto").keys
    blur, rng = plan_blur(keys, 0), random.Random(1)
    for word in range(keys.words):
        masks = [int(keys.masks[i]) for i in range(keys.fields) if keys.offsets[i] >> 5 == word]
        for _ in range(500):
            one, other = (rng.getrandbits(32) & sum(masks) for _ in range(2))
            expected = sum(mask for mask in masks if one & mask >= other & mask)
            assert at_least(blur, word, one, other) & sum(masks) == expected


def test_it_takes_over_among_soft_rocks_and_does_the_same_on_any_number_of_cores():
    results = [solve(hard("slow/06.txt"), jobs=jobs) for jobs in (1, 2, 5)]
    assert "sieve" in results[0].methods
    assert len({(each.status, each.moves, each.expanded) for each in results}) == 1


def test_a_star_takes_the_proof_back_when_memory_runs_short(monkeypatch, siftings):
    monkeypatch.setattr(memory, "SIEVE", 0)
    result = solve(hard("slow/06.txt"))
    assert (result.status, result.length) == ("optimal", 33)
    assert "sieve" in result.methods
    assert not siftings


def test_a_brood_that_overflows_is_made_again_from_fewer_parents(monkeypatch):
    board, fitted, breed = hard("slow/09.txt"), [], merger.Merger._breed

    def watched(*arguments):
        fitted.append(breed(*arguments))
        return fitted[-1]

    monkeypatch.setattr(merger, "SLICE", 100 * merger.SLICE)
    monkeypatch.setattr(merger.Merger, "_breed", watched)
    result = solve(board)
    assert (result.status, result.length) == ("optimal", 40)
    assert not all(fitted)
