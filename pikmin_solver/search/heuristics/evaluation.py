"""The beam's evaluation of a position. This is no bound, so no proof rests on it.

The bounds take soft rocks and Bulborbs for nearly free, and a beam that believed them would pile
up in front of the first that is not. So each spot also has a path home that weighs them honestly.
"""

from typing import NamedTuple

import numpy as np

from pikmin_solver.native import Int16s, call, compiled, kernel, wide
from pikmin_solver.puzzle.rules import ARRIVED, cell_of, stride_of
from pikmin_solver.puzzle.tiles import SOFT_ROCK, TREASURE
from pikmin_solver.search.heuristics.distances import Predecessors, predecessors_of, search_backward
from pikmin_solver.search.heuristics.estimate import Heuristic
from pikmin_solver.search.positions.keys import KeyFormat, hits_taken
from pikmin_solver.search.positions.outcomes import Outcomes, find_outcomes
from pikmin_solver.search.positions.scratch import Scratch
from pikmin_solver.search.positions.spots import (
    LONGEST_WALK,
    NEVER,
    Sandbox,
    Spots,
    make_sandbox,
    try_walk,
)

# These and the weights were tuned on random boards. What a path is charged for needing others:
FOR_A_BLOCKER, FOR_A_HELPER = 2, 6
FARTHEST_HELPER = 40
NO_OBSTACLE = -1
PRESS_WEIGHT, PAIR_WEIGHT, DETOUR_WEIGHT = 100, 60, 75  # the first is that of h
SQUARE_WEIGHT, LONGEST_WEIGHT = 3, 30  # of the paths


class Paths(NamedTuple):
    """By spot, the way home that is cheapest while nothing is worn."""

    total: int  # spots
    attack: Int16s  # by field, then spot: the presses before one can wear that cell down
    length: Int16s  # in presses, apart from the obstacles
    obstacle: Int16s  # the field of the first one, or NO_OBSTACLE
    needs_helper: Int16s  # 1 if this Pikmin cannot remove that one itself
    beyond: Int16s  # the spot just past it


NO_PATHS = Paths(0, *np.zeros((5, 1), np.int16))


def find_paths(spots: Spots, keys: KeyFormat) -> Paths:
    attack, costs = (np.full(n * spots.total, NEVER, np.int16) for n in (keys.fields, 1))
    paths = Paths(spots.total, attack, *np.zeros((4, spots.total), np.int16))
    paths.obstacle[:], costs[ARRIVED] = NO_OBSTACLE, 0
    outcomes, sandbox = find_outcomes(spots, keys.crowd), make_sandbox(spots.tiles)
    call(find_attacks, spots, keys, predecessors_of(spots, outcomes), attack, sandbox)
    call(relax_paths, spots, keys, outcomes, paths, costs, sandbox)
    return paths


@kernel
def find_attacks(
    spots: Spots, keys: KeyFormat, predecessors: Predecessors, attack: Int16s, sandbox: Sandbox
) -> None:
    for press in range(4, 4 * spots.total):
        pikmin, stride = wide(spots.pikmin[press >> 2]), stride_of(press & 3)
        try_walk(sandbox, pikmin, stride, 1, spots.switches)
        cell = cell_of(pikmin) + stride
        if sandbox.worn_to[1] != spots.tiles[cell]:
            attack[keys.field_of_cell[cell] * spots.total + (press >> 2)] = 0
    for field in range(keys.fields):
        search_backward(predecessors, attack, field * spots.total)


@kernel
def relax_paths(
    spots: Spots, keys: KeyFormat, outcomes: Outcomes, paths: Paths, costs: Int16s, sandbox: Sandbox
) -> None:
    """Bellman and Ford's method: improve any path by any outcome until none improves."""
    improved = True
    while improved:
        improved = False
        for press in range(4, 4 * spots.total):
            for outcome in range(outcomes.first[press], outcomes.first[press + 1]):
                own = wide(outcomes.own[outcome])
                cost = costs[own] + 1 + FOR_A_BLOCKER * (outcomes.blocker[outcome] != ARRIVED)
                if cost < costs[press >> 2]:
                    improved |= _try_path(spots, keys, paths, costs, sandbox, press, own, cost)


@compiled
def _try_path(
    spots: Spots,
    keys: KeyFormat,
    paths: Paths,
    costs: Int16s,
    sandbox: Sandbox,
    press: int,
    own: int,
    cost: int,
) -> bool:
    spot, stride = press >> 2, stride_of(press & 3)
    pikmin, obstacle = wide(spots.pikmin[spot]), NO_OBSTACLE
    is_lost = try_walk(sandbox, pikmin, stride, LONGEST_WALK, spots.switches) < ARRIVED
    cell = cell_of(pikmin)
    while cell != cell_of(spots.pikmin[own]) and spots.tiles[cell] != TREASURE:
        cell += stride
        if spots.tiles[cell] != spots.worn[cell] and (is_lost or spots.tiles[cell] > SOFT_ROCK):
            obstacle = wide(keys.field_of_cell[cell])
            cost += FOR_A_HELPER if is_lost else keys.hits[obstacle]
    if cost >= costs[spot]:
        return False
    costs[spot], paths.length[spot] = cost, paths.length[own] + 1
    if obstacle == NO_OBSTACLE:
        paths.obstacle[spot], paths.beyond[spot] = paths.obstacle[own], paths.beyond[own]
        paths.needs_helper[spot] = paths.needs_helper[own]
    else:
        paths.obstacle[spot], paths.beyond[spot], paths.needs_helper[spot] = obstacle, own, is_lost
    return True


@compiled
def evaluate(heuristic: Heuristic, paths: Paths, scratch: Scratch, start: int) -> int:
    """What a beam adds to h. Unlike h, it notices when any Pikmin or pair gets nearer home."""
    crowd, squares, longest = scratch.terrain.keys.crowd, 0, 0
    for i in range(start, crowd):
        presses = _presses_along(paths, scratch, start, wide(scratch.spots[i]))
        squares, longest = squares + presses * presses, max(longest, presses)
    pairs = _weigh_pairs(heuristic, scratch, start) if heuristic.pdb.size else 0
    return pairs + SQUARE_WEIGHT * squares // crowd + LONGEST_WEIGHT * longest


@compiled
def _weigh_pairs(heuristic: Heuristic, scratch: Scratch, start: int) -> int:
    """The average pair, and each Pikmin's detour: the least that it delays one who is farther off.

    Those who can travel together have none, so the sum tells one party from several.
    """
    spots, alone, crowd = scratch.spots, scratch.sums, scratch.terrain.keys.crowd
    for i in range(start, crowd):
        alone[i] = wide(heuristic.pairs[spots[i]]) << 5 | i  # so that no two are as far
    pairs = detours = 0
    for i in range(start, crowd):
        row, detour = spots[i] * heuristic.total, NEVER
        for j in range(start, crowd):
            pair = wide(heuristic.pairs[row + spots[j]])
            pairs += pair
            detour = min(detour, pair - (alone[j] >> 5) if alone[j] > alone[i] else NEVER)
        pairs, detours = pairs - (alone[i] >> 5), detours + detour * (detour < NEVER)
    return PAIR_WEIGHT * pairs // (crowd * crowd - crowd + 1) + DETOUR_WEIGHT * detours


@compiled
def _presses_along(paths: Paths, scratch: Scratch, start: int, spot: int) -> int:
    keys, presses = scratch.terrain.keys, wide(paths.length[spot])
    while paths.obstacle[spot] != NO_OBSTACLE:
        field = wide(paths.obstacle[spot])
        to_land = keys.hits[field] - hits_taken(keys, scratch.terrain.wear, field)
        if to_land and paths.needs_helper[spot]:
            helper = FARTHEST_HELPER
            for i in range(start, keys.crowd):
                helper = min(helper, paths.attack[field * paths.total + scratch.spots[i]])
            to_land += helper
        presses, spot = presses + to_land, wide(paths.beyond[spot])
    return presses
