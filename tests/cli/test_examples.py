"""The examples in every `--help` and in the manual run as printed."""

import doctest
import re
import shlex
import shutil
from pathlib import Path

import click
import pytest

from pikmin_solver.cli import COMMANDS, main
from tests.cli.running import run

ROOT = Path(__file__).parents[2]
TESTED_ELSEWHERE = {"play", "generate"}  # one needs a terminal, and the other takes seconds


def examples(text):
    return [shlex.split(line) for line in re.findall(r"^ *pikmin-solve (.+)", text, re.MULTILINE)]


@pytest.fixture(autouse=True)
def beside_some_cards(tmp_path, monkeypatch):
    (tmp_path / "cards").mkdir()
    shutil.copy(ROOT / "tests/data/cards/set-b.raw", tmp_path / "cards")
    monkeypatch.chdir(tmp_path)


def check(arguments):
    if arguments[0] in TESTED_ELSEWHERE:
        group = click.Context(main)
        main.get_command(group, arguments[0]).make_context(arguments[0], arguments[1:], group)
    else:
        outcome = run(*arguments)
        assert outcome.exit_code == 0, (arguments, outcome.output)


@pytest.mark.parametrize("command", [[], *([name] for name in COMMANDS)], ids=str)
def test_help(command):
    found = examples(run(*command, "--help").stdout)
    assert found
    for arguments in found:
        check(arguments)


def test_the_commands_page():
    page = (ROOT / "docs/commands.md").read_text("utf-8")
    assert set(COMMANDS) <= set(re.findall(r"^\| `(\w+)", page, re.MULTILINE))
    sessions = re.findall(
        r"^\$ pikmin-solve (.+)\n((?:[^$`].*\n|\n)*?)(?=[$`])", page, re.MULTILINE
    )
    assert sessions
    for command, shown in sessions:
        printed = run(*shlex.split(command)).stdout
        assert without_figures(printed) == without_figures(shown)
    for arguments in examples(page):
        check(arguments)


def without_figures(text):
    """Times, counts of positions and the choice among equal routes are free to change."""
    return re.sub(r"[\d.,]+|[UDLR↑↓←→]+|█", "", text).split()


def test_the_python_page():
    outcome = doctest.testfile(
        str(ROOT / "docs/python.md"), module_relative=False, encoding="utf-8"
    )
    assert outcome.attempted > outcome.failed == 0
