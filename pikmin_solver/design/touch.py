"""Which ground the Pikmin can really set foot on."""

from collections import Counter
from heapq import heappop, heappush

from pikmin_solver.design.geometry import places
from pikmin_solver.puzzle import rules
from pikmin_solver.puzzle.board import Board
from pikmin_solver.puzzle.places import Place, within_reach
from pikmin_solver.puzzle.tiles import GROUND, WHITE
from pikmin_solver.puzzle.variants import Names, switches_of

POSITIONS_PER_CELL = 12


def untouched(board: Board, variants: Names = ()) -> list[Place]:
    """The ground that no Pikmin was seen to walk on, in a search of real play.

    A flood fill would not do: a corner can be out of reach because every way there loses another
    Pikmin. Positions with a Pikmin somewhere new go first, so the search spreads quickly.
    """
    switches = switches_of(variants)
    start_tiles, start = board.grid(switches)
    ground = set(places(board, [GROUND]))
    sealed = ground - within_reach(board)  # looking for a way there would use up the budget
    left = {rules.cell_at(*place) for place in ground - sealed}
    budget = POSITIONS_PER_CELL * len(ground)
    left -= set(map(rules.cell_of, start))
    queue = [(0, 0, bytes(start_tiles), tuple(start))]
    seen = set()
    visits = Counter(start)
    taken = bytearray(rules.CELLS)
    while left and queue and (budget := budget - 1):
        *_, tiles, before = heappop(queue)
        whites = [i for i, each in enumerate(before) if rules.colour_of(each) == WHITE]
        for direction in range(4):
            worn, after = bytearray(tiles), list(before)
            if not rules.press(worn, taken, before, len(before), direction, switches, after):
                continue
            if whites:  # they pass over a cell
                stride = rules.stride_of(direction)
                left -= {rules.cell_of(before[i]) + stride for i in whites if after[i] != before[i]}
            position = bytes(worn), tuple(sorted(set(after) - {rules.ARRIVED}))
            if position[1] and position not in seen:
                seen.add(position)
                left.difference_update(map(rules.cell_of, position[1]))
                visits.update(position[1])
                heappush(queue, (min(map(visits.__getitem__, position[1])), len(seen), *position))
    return sorted(sealed.union(map(rules.place_of, left)))
