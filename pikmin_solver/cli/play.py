"""`play`."""

import sys
from pathlib import Path
from typing import Unpack

import click

from pikmin_solver.cli.options import (
    board_options,
    jobs_option,
    memory_option,
    one_stage,
    time_limit_option,
)
from pikmin_solver.errors import BadInput
from pikmin_solver.search.options import Keywords

HINT_SECONDS = 10.0


@click.command()
@board_options
@time_limit_option(HINT_SECONDS)
@memory_option
@jobs_option
def play(board: str, stages: Path | None, level: int | None, **options: Unpack[Keywords]) -> None:
    """Play a stage in the terminal, with hints.

    The arrow keys move, u undoes, r restarts, h gives a hint and q quits. The limits apply to the
    searches behind the hints.

    \b
    Example:
      pikmin-solve play 1
    """
    from pikmin_solver.view.live import can_redraw
    from pikmin_solver.view.session import play_stage

    stage = one_stage(board, stages, level)
    if not can_redraw() or not (board == "-" or (sys.stdin and sys.stdin.isatty())):
        raise BadInput("play needs a terminal; without one, use verify or replay")
    play_stage(stage, options)
