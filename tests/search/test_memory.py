import gc
import json
import subprocess
import sys
from pathlib import Path

import pytest

from pikmin_solver import BadInput, Board, load_stage, solve, solve_all
from pikmin_solver.search import prepare
from pikmin_solver.search.engine import memory
from pikmin_solver.search.engine.expander import Expander
from pikmin_solver.search.engine.memory import MIB, Memory
from pikmin_solver.search.options import parse_size
from pikmin_solver.search.plan import Plan

BOARD = Path(__file__).parents[1] / "data" / "hard" / "bench" / "10.txt"

WATCHED = """
import json, sys
from pathlib import Path
from pikmin_solver import Board, solve_all
from pikmin_solver.search.engine import memory, context
context.PROGRESS_SECONDS, reports = 0.01, []
memory.free_memory = lambda: 100 << 20
results = list(solve_all([Board.parse(Path(sys.argv[1]).read_text())] * 2, jobs=4,
    max_expanded=3_000_000, on_progress=reports.append, **json.loads(sys.argv[2])))
peak = max(report.memory for report in reports)
print(json.dumps([peak, [vars(result) for result in results]]))
"""


def watch(board, **options):
    """The peak memory of a process that solves the board twice, and its results."""
    prepare()
    command = [sys.executable, "-c", WATCHED, board, json.dumps(options)]
    return json.loads(subprocess.check_output(command))


@pytest.mark.parametrize("bound", ["150M", None])
def test_a_huge_search_stays_within_its_bound_or_what_is_free_and_goes_on_with_ida_star(bound):
    peak, results = watch(BOARD, heuristic="bfs", memory=bound)  # left alone, it takes gigabytes
    assert [(each["status"], each["algorithm"]) for each in results] == [("solved", "idastar")] * 2
    assert peak < (150 * MIB if bound else memory.OVERHEAD + 60 * MIB)


def test_the_cegar_stays_within_its_bound_and_hands_the_proof_on():
    peak, results = watch(BOARD.parents[1] / "stuck" / "10.txt", memory="150M")
    assert [{"sieve", "idastar"} <= set(each["methods"]) for each in results] == [True, True]
    assert peak < 150 * MIB


@pytest.mark.parametrize("algorithm", ["auto", "astar", "idastar"])
def test_a_search_frees_its_table_without_waiting_for_the_garbage_collector(algorithm):
    gc.collect()
    gc.disable()
    try:
        solve(Board.parse(BOARD.read_text()), algorithm=algorithm, max_expanded=20_000)
        assert not [each for each in gc.get_objects() if isinstance(each, Expander)]
    finally:
        gc.enable()


def test_a_batch_short_of_memory_does_the_same_work_with_any_number_of_jobs():
    board = Board.parse(
        ".##.....#./R........./...#....../#R.#....R./....R...../..#...R#../.#.#.T...#/R.##...#.."
    )
    options = {"memory": "206M", "algorithm": "idastar", "heuristic": "bfs"}
    (one,), (two,) = (solve_all([board], jobs=jobs, **options) for jobs in (1, 2))
    assert (one.status, one.moves, one.expanded) == ("optimal", two.moves, two.expanded)


def test_a_star_uses_its_queue_up_before_it_gives_way():
    board = Board.parse((BOARD.parents[1] / "slow" / "06.txt").read_text())
    assert solve(board, algorithm="astar", memory="150M").expanded > 100_000


def test_a_star_gives_way_to_ida_star_before_a_bound_that_it_has_no_room_for(monkeypatch):
    board, options = Board.parse(BOARD.read_text()), {"heuristic": "bfs", "memory": "900M"}
    result = solve(board, max_expanded=5_000_000, **options)
    assert (result.length, result.algorithm) == (36, "idastar")
    monkeypatch.setattr(Plan, "wants_idastar", lambda *_: False)
    assert solve(board, max_expanded=5_000_000, **options).algorithm == "astar"


def test_a_table_that_cannot_be_allocated_is_done_without(monkeypatch):
    def fail(*_):
        raise MemoryError

    monkeypatch.setattr("pikmin_solver.search.solver.with_databases", fail)
    result = solve(load_stage(12))
    assert (result.status, result.length, "pairs" in result.methods) == ("optimal", 22, False)


def test_a_bound_too_small_is_refused_with_the_least_that_works():
    with pytest.raises(BadInput, match="the least is 150M"):
        solve(Board.parse("RT"), memory="149M")
    assert solve(Board.parse("RT"), memory="150M").moves == "R"


@pytest.mark.parametrize(
    ("text", "size"), [("400M", 400 * MIB), ("1.5g", 1536 * MIB), ("2 GiB", 2048 * MIB), ("7", 7)]
)
def test_sizes(text, size):
    assert parse_size(text) == size


@pytest.mark.parametrize("text", ["", "lots", "-1G", "1e9", "4X"])
def test_bad_sizes(text):
    with pytest.raises(BadInput, match="400M"):
        parse_size(text)


def test_the_default_is_a_share_of_what_is_free(monkeypatch):
    monkeypatch.setattr(memory, "free_memory", lambda: 1000 * MIB)
    assert Memory.within(None).grant(1, 100_000 * MIB) == 600 * MIB
