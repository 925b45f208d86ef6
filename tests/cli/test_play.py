"""`play`: its parts, and the whole through a pseudo-terminal."""

import signal
import subprocess

import pytest

from pikmin_solver import Board
from pikmin_solver.play.hints import Adviser
from pikmin_solver.play.keys import Keyboard
from tests.cli.running import EASY, ENDLESS, run
from tests.terminal import ARROWS, Terminal

PRESSES = {"up": "U", "down": "D", "left": "L", "right": "R"}


def test_keys_survive_being_split_anywhere():
    typed = "\x1b[A\x1bOB\x1b[1;5C\x1b[15~U\x1bq"
    for cut in range(len(typed)):
        parts = iter([typed[:cut], typed[cut:]])
        keyboard = Keyboard(lambda _, parts=parts: next(parts))
        assert keyboard.actions(0) + keyboard.actions(0) == ["U", "D", "R", "undo", "quit"]


def test_a_route_is_known_all_along_its_way():
    start = Board.parse("R..T")
    adviser = Adviser(start, {})
    adviser.learn(start, "RLRRR", 3)
    assert adviser.about(start) == ("RRR", 3, False)
    assert adviser.about(start.play("R")).proved


def test_play_needs_a_terminal():
    outcome = run("play", EASY)
    assert outcome.exit_code == 2
    assert "needs a terminal" in outcome.stderr


def test_following_hints_clears_in_the_fewest_moves():
    with Terminal("play", EASY) as game:
        game.expect("Moves: 0")
        for left in range(7, 0, -1):
            game.type("h")
            press = game.expect(rf"(\w+), {left} moves? left \(proved")[1].decode()
            game.type(PRESSES[press].translate(ARROWS))
        game.expect("Cleared in 7 moves. The shortest is 7: perfect!")
        game.type("q")
        assert game.ending() == 0


def test_losing_undoing_and_restarting():
    with Terminal("play", "_R.T/..b./####", NO_COLOR="1", PYTHONIOENCODING="ascii") as game:
        game.expect("Moves: 0")
        for keys, shown in [
            ("UL", "Lost: move 2 loses the red Pikmin"),
            ("Ru", "Moves: 1"),
            ("r", "Moves: 0"),
            ("u", "Moves: 1"),
            ("RR", r"Cleared in 3 moves\. The shortest is 2\."),
            ("q", "Your moves: URR"),
        ]:
            game.type(keys.translate(ARROWS))
            game.expect(shown)
        assert game.ending() == 0


def test_a_hint_says_when_the_game_cannot_be_won():
    with Terminal("play", "bR^T") as game:
        game.expect("Moves: 0")
        game.type("ah")
        game.expect("can no longer be won")


def test_no_key_of_a_burst_is_lost():
    with Terminal("play", EASY) as game:
        game.expect("Moves: 0")
        game.type(("RL" * 150).translate(ARROWS) + "q")
        game.expect(f"Your moves: {'RL' * 150}\r")
        assert game.ending() == 0


def test_a_hint_on_a_hard_board_is_called_unproved():
    with Terminal("play", ENDLESS, "--jobs", 1) as game:
        game.expect("Moves: 0")
        game.type("h")
        game.expect(r"\d+ moves left \(best known, unproved\)")
        game.type("q")
        assert game.ending() == 0


def test_play_does_not_wait_for_the_compiler(tmp_path):
    with Terminal("play", EASY, PIKMIN_CACHE=str(tmp_path)) as game:
        game.expect("Moves: 0")
        game.type("h")
        game.expect("compiled on its first run")
        game.type("q")
        assert game.ending() == 0
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP", "Ctrl-C"])
def test_the_terminal_is_restored(name):
    with Terminal("play", ENDLESS, "--jobs", 1) as game:
        game.expect("Moves: 0")
        number = getattr(signal, name, signal.SIGINT)
        game.type("\x03") if name == "Ctrl-C" else game.process.send_signal(number)
        assert game.ending() == 128 + number


def test_a_failed_search_restores_the_terminal_too():
    with Terminal("play", EASY, "--memory", "1M") as game:
        game.expect("Error: ")
        assert game.ending() == 2


def test_the_board_may_come_from_standard_input():
    with Terminal("play", "-", stdin=subprocess.PIPE) as game:
        with game.process.stdin as pipe:
            pipe.write(b"R.T")
        game.expect("Moves: 0")
        game.type("ddq")
        game.expect("Your moves: RR")
        assert game.ending() == 0
