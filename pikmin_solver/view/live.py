"""A picture that is redrawn in place, on a terminal that is put back however the program ends."""

import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

from rich.console import RenderableType
from rich.live import Live

from pikmin_solver.view.console import out

ENDINGS = ("SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK")  # no system has them all


def can_redraw() -> bool:
    return out.is_terminal and sys.stdout.isatty() and not out.is_dumb_terminal


@contextmanager
def redrawing(*, whole_screen: bool) -> Iterator[Callable[[RenderableType], None]]:
    """Within this block, a signal to end unwinds the stack instead of killing the process."""
    with ExitStack() as stack:
        for number in (getattr(signal, name) for name in ENDINGS if hasattr(signal, name)):
            previous = signal.signal(number, lambda caught, _: sys.exit(128 + caught))
            stack.callback(signal.signal, number, previous)
        live = Live(console=out, screen=whole_screen, auto_refresh=False, redirect_stderr=False)
        stack.callback(live.stop)
        live.start()
        yield lambda picture: live.update(picture, refresh=True)
