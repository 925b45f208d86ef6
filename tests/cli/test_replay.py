"""`replay`: in a pipe, on a terminal and as a GIF."""

import re
import shlex
import signal
from pathlib import Path

import pytest
from PIL import Image, ImageSequence

from tests.cli.running import EASY, ENDLESS, WALLED_IN, run
from tests.terminal import Terminal


def frames(path):
    with Image.open(path) as gif:
        return [frame.convert("RGB") for frame in ImageSequence.Iterator(gif)]


@pytest.mark.parametrize(
    ("arguments", "code", "positions", "ending"),
    [
        ([EASY], 0, 8, "Shortest route: 7 moves, proved."),
        ([EASY, "--algorithm", "idastar", "--heuristic", "zero"], 0, 8, "7 moves, proved."),
        (["R.T", "3R"], 0, 3, "1 extra move"),
        (["R.T", "U", "U"], 1, 3, "Not cleared"),
        (["R.T", ""], 1, 1, "Not cleared"),
        (["R._T", "RRR"], 1, 3, "Lost: move 2"),
        ([WALLED_IN], 1, 0, "Unsolvable"),
        ([ENDLESS, "--time-limit", 0], 3, 0, "Not decided"),
        ([EASY, "RX"], 2, 0, "not a move"),
        ([EASY, "--delay", "nan"], 2, 0, "delay"),
    ],
)
def test_endings(arguments, code, positions, ending, tmp_path):
    gif = tmp_path / "route.gif"
    for extra in [], ["--steps", "--gif", gif]:
        outcome = run("replay", *arguments, *extra)
        assert outcome.exit_code == code
        assert ending in outcome.output
        counters = re.findall(r"^Move (\d+) of", outcome.stdout, re.MULTILINE)
        assert counters == list(map(str, range(positions)))
    assert (len(frames(gif)) if gif.exists() else 0) == positions


def test_a_frame_is_the_picture_of_its_position(tmp_path):
    run("replay", "R.2T/B...", "RR", "--gif", tmp_path / "a.gif")
    run("replay", ".R1T/..B.", "", "--gif", tmp_path / "b.gif")
    played, fresh = frames(tmp_path / "a.gif"), frames(tmp_path / "b.gif")[0]

    def difference(frame):
        board = (0, 36, *fresh.size)
        pairs = zip(frame.crop(board).tobytes(), fresh.crop(board).tobytes(), strict=True)
        return max(abs(a - b) for a, b in pairs)

    assert difference(played[-1]) < 32 < difference(played[0])  # the palettes differ a little


def test_a_gif_that_cannot_be_written(tmp_path):
    board = tmp_path / "board.txt"
    board.write_text("R.T")
    for gif in board, tmp_path / "missing" / "a.gif":
        assert run("replay", board, "RR", "--gif", gif).exit_code == 2
    assert board.read_text() == "R.T"


def test_a_terminal_gets_an_animation():
    with Terminal("replay", "R.T", "RR", "--delay", 0.02) as terminal:
        terminal.expect("Move 0 of 2 +next:.*→ right")
        terminal.expect(r"\x1b\[1A[^M]*Move 1 of 2")
        terminal.expect("Cleared in 2 moves")
        assert terminal.ending() == 0


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_ended_animation_gives_the_cursor_back(number):
    with Terminal("replay", "R.T", "RR", "--delay", 60) as terminal:
        terminal.expect("Move 0 of 2")
        terminal.process.send_signal(number)
        assert terminal.ending() == 128 + number


def test_the_manual_shows_real_output():
    page = (Path(__file__).parents[2] / "docs/playing.md").read_text("utf-8")
    sessions = re.findall(r"^\$ pikmin-solve (.+)\n([^`]*)", page, re.MULTILINE)
    assert sessions
    for command, shown in sessions:
        assert run(*shlex.split(command)).stdout.split() == shown.split()
