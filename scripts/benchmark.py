"""Race pikmin-solve against a peer, as whole processes, one after the other.

    python -m scripts.benchmark                       # the ten bench boards
    python -m scripts.benchmark --fresh 10 --seed 1   # boards like them that nobody has tuned to
    python -m scripts.benchmark --peer "./peer {}"    # {} is the board's file
    python -m scripts.benchmark tests/data/hard/beyond --alone --options "--memory 300M"

The peer prints a line of JSON with `status`, `moves` and `expanded`. By default it is our own
`--algorithm astar --heuristic bfs`, the published method.
"""

import argparse
import shlex
import sys
import tempfile
from pathlib import Path
from statistics import geometric_mean

from scripts.timing import SOLVER, median_run, time_process

BENCH = Path(__file__).parents[1] / "tests" / "data" / "hard" / "bench"
PUBLISHED = [SOLVER, "solve", "{}", "--json", "--algorithm", "astar", "--heuristic", "bfs"]
PROOFS = ("optimal", "unsolvable")


def parse_arguments():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("paths", nargs="*", type=Path, help="board files, or folders of them")
    parser.add_argument("--peer", type=shlex.split, default=PUBLISHED, help="its command")
    parser.add_argument("--alone", action="store_true", help="run no peer")
    parser.add_argument("--options", type=shlex.split, default=[], help="for pikmin-solve")
    parser.add_argument("--fresh", type=int, default=0, help="the number of boards to make")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--repeats", type=int, default=3, help="our runs; the median counts")
    return parser.parse_args()


def board_files(arguments, scratch):
    if arguments.fresh:
        # In a child, since a process's peak memory is inherited by those that it starts.
        maker = [sys.executable, "-m", "scripts.random_boards", arguments.fresh, arguments.seed]
        for number, code in enumerate(time_process(maker).output.split(), 1):
            path = scratch / f"{number:02}.txt"
            path.write_text(code.replace("/", "\n") + "\n")
            yield path
    for path in arguments.paths or ([] if arguments.fresh else [BENCH]):
        yield from sorted(path.glob("*.txt")) if path.is_dir() else [path]


def describe(run):
    record = run.record
    return (
        f"{record.get('status', 'failed'):>10} {len(record.get('moves') or ''):3} moves"
        f" {run.seconds:6.2f} s {run.peak_mib:6.0f} MiB {record.get('expanded', 0):12,} expanded"
    )


def race(path, ours, peer):
    """Returns how many times faster and smaller we are. A peer that gives up flatters itself."""
    theirs = time_process([word.replace("{}", str(path)) for word in peer])
    speed, size = theirs.seconds / ours.seconds, theirs.peak_mib / ours.peak_mib
    print(f"{'peer':>16} {describe(theirs)}   {speed:.0f}x the time, {size:.0f}x the memory")
    records = ours.record, theirs.record
    answers = {(record.get("status"), len(record.get("moves") or "")) for record in records}
    if len(answers) > 1 and all(status in PROOFS for status, _ in answers):
        sys.exit(f"The two disagree on {path}:\n{path.read_text()}")
    return speed, size


def main():
    arguments, ratios = parse_arguments(), []
    sys.stdout.reconfigure(line_buffering=True)
    time_process([SOLVER, "solve", "RT"])  # compiles, if need be
    with tempfile.TemporaryDirectory() as scratch:
        for path in board_files(arguments, Path(scratch)):
            command = [SOLVER, "solve", path, "--json", *arguments.options]
            ours = median_run(command, arguments.repeats)
            print(f"{path.parent.name[-8:] + '/' + path.stem:16} {describe(ours)}")
            if not arguments.alone:
                ratios.append(race(path, ours, arguments.peer))
    for name, values in zip(("time", "memory"), zip(*ratios, strict=True), strict=False):
        print(
            f"The peer takes {geometric_mean(values):.1f}x the {name} in the geometric mean,",
            end="",
        )
        print(f" and at least {min(values):.1f}x.")


if __name__ == "__main__":
    main()
