"""A small interpreted search, for hints on the first run while the real one is compiled."""

from collections import defaultdict
from collections.abc import Callable, Iterator

from pikmin_solver.puzzle import rules
from pikmin_solver.puzzle.board import Board
from pikmin_solver.puzzle.tiles import BULBORB, COLOURS, GROUND, ROCK, SOFT_ROCKS

FIRST_WIDTH, WIDEST = 8, 8192
FAR = rules.CELLS

Position = tuple[bytes, tuple[int, ...]]


def rough_routes(
    board: Board, give_up: Callable[[], bool]
) -> Iterator[tuple[str | None, int | None]]:
    """The route that each of ever wider beams finds, with a lower bound as in a Result.

    A beam that never overflows is a breadth-first search, and so a proof.
    """
    tiles, pikmin = board.grid()
    start, walks = (bytes(tiles), tuple(pikmin)), _lone_walks(tiles)

    def promise(entry: tuple[Position, str]) -> int:
        return sum(walks.get(each, FAR) ** 2 for each in entry[0][1])

    width = FIRST_WIDTH
    while width <= WIDEST:
        layer, seen, whole, route = [(start, "")], {start}, True, None
        while layer and route is None:
            reached: dict[Position, str] = {}
            for position, moves in layer:
                if give_up():
                    return
                reached |= {
                    new: moves + move for move, new in _presses(position) if new not in seen
                }
            route = next((moves for (_, left), moves in reached.items() if not left), None)
            whole &= route is not None or len(reached) <= width
            layer = sorted(reached.items(), key=promise)[:width]
            seen.update(position for position, _ in layer)
            if len(moves) > FAR:  # too narrow a beam can wander for ever
                whole, layer = False, []
        if whole:
            yield route, None if route is None else len(route)
            return
        yield route, 0
        width *= 4


def _presses(position: Position) -> Iterator[tuple[str, Position]]:
    start, before = position
    taken, after = bytearray(rules.CELLS), list(before)
    for direction, move in enumerate(rules.DIRECTIONS):
        tiles = bytearray(start)
        if rules.press(tiles, taken, before, len(before), direction, after):
            left = tuple(sorted(each for each in after if each != rules.ARRIVED))
            yield move, (start if tiles == start else bytes(tiles), left)


def _lone_walks(tiles: bytearray) -> dict[int, int]:
    """The presses that each Pikmin would need alone, with all that wears down already gone."""
    worn = bytearray(GROUND if tile == BULBORB or tile in SOFT_ROCKS else tile for tile in tiles)
    nobody, comes_from = bytes(rules.CELLS), defaultdict(list)
    strides = [rules.stride_of(direction) for direction in range(len(rules.DIRECTIONS))]
    for pikmin in (
        rules.pikmin_at(cell, colour)
        for cell, tile in enumerate(worn)
        for colour in COLOURS
        if tile != ROCK
    ):
        for stride in strides:
            comes_from[rules.walk(worn, nobody, pikmin, stride)].append(pikmin)
    walks, queue = {rules.ARRIVED: 0}, [rules.ARRIVED]
    for pikmin in queue:
        for earlier in comes_from[pikmin]:
            if earlier not in walks:
                walks[earlier] = walks[pikmin] + 1
                queue.append(earlier)
    return walks
