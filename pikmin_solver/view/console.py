"""The console that results are drawn on."""

from rich.console import Console

# Users' text is never markup, and a narrow window never crops a board.
out = Console(markup=False, emoji=False, highlight=False, soft_wrap=True)
