"""How each tile and Pikmin looks in a terminal.

A cell is two ASCII characters: about square, as wide in a Japanese terminal as in any other, and
enough to tell it without colour. It paints its own background, so the terminal's does not matter.
Only Pikmin and treasure are solid bright, hazards glow on a dark tint, and buds grow on green.
"""

from typing import NamedTuple

from rich.console import Console
from rich.segment import Segment
from rich.style import Style

from pikmin_solver.puzzle import tiles


class Look(NamedTuple):
    text: str
    ink: int  # of the 256 colours
    paper: int
    basic: str  # the style for 16 colours, where the nearest ones would run together

    def on(self, console: Console) -> Segment:
        if console.color_system in ("standard", "windows"):
            return Segment(self.text, Style.parse(self.basic))
        return Segment(self.text, Style.parse(f"color({self.ink}) on color({self.paper})"))


PIKMIN = (
    Look("R ", 231, 196, "bright_white on bright_red"),
    Look("B ", 231, 27, "bright_white on bright_blue"),
    Look("Y ", 16, 226, "black on bright_yellow"),
    Look("P ", 231, 129, "bright_white on magenta"),
    Look("W ", 16, 231, "black on bright_white"),
)
LOST = Look("XX", 196, 231, "bright_red on bright_white")

# The second character is the tile's symbol, which stays in sight beside a Pikmin.
TILES = (
    Look(" .", 242, 237, "bright_black on black"),
    Look("##", 243, 245, "black on bright_black"),
    Look("__", 250, 16, "bright_white on black"),
    Look("TT", 16, 50, "black on bright_cyan"),
    Look("^^", 209, 52, "bright_red on black"),
    Look("~~", 81, 18, "bright_cyan on blue"),
    Look("**", 227, 58, "bright_yellow on black"),
    Look("@@", 213, 53, "bright_magenta on black"),
    Look("%%", 195, 60, "bright_green on black"),
    Look("+r", 210, 22, "black on green"),
    Look("+b", 117, 22, "black on green"),
    Look("+y", 226, 22, "black on green"),
    Look("+p", 213, 22, "black on green"),
    Look("+w", 231, 22, "black on green"),
    *(Look(f"{tile - tiles.SOFT_ROCK:2}", 16, 137, "black on yellow") for tile in tiles.SOFT_ROCKS),
)

# From next to a treasure to farthest from one.
HEAT = tuple(
    Look("", 16, paper, f"black on {basic}")
    for basic, papers in (
        ("bright_red", (203, 209)),
        ("bright_yellow", (215, 221, 227)),
        ("bright_green", (191, 156, 121)),
        ("cyan", (116, 117, 111, 105)),
    )
    for paper in papers
)


def cell_looks(tile: int, colour: int | None) -> tuple[Look, ...]:
    """A cell, in two halves if a Pikmin shares it with a tile."""
    under = TILES[tile]
    if colour is None:
        return (under,)
    pikmin = PIKMIN[colour]
    if tile == tiles.GROUND:
        return (pikmin,)
    return pikmin._replace(text=pikmin.text[0]), under._replace(text=under.text[1])
