"""One layer of a forward pass: expanding abstract states, and merging the successors.

A node is a placement, a *tag*, and its range of wear (intervals.py). The tag has a hash of the
placement and the precise wear, the moves that are pruned, and the move that made the node. Nodes
with equal placements and hashes merge. A collision only merges more, which loses no route.

An edge is the node that it leads to. It may go on with a *label*: the tag and the range that the
child had before it merged, and the hits that the press landed, which a child has after its range.
"""

from typing import Any, NamedTuple

import numpy as np

from pikmin_solver.native import (
    Bytes,
    Int16s,
    Int64s,
    Words,
    compiled,
    fetch_add,
    kernel,
    prefetch,
    wide,
)
from pikmin_solver.search.abstraction.intervals import (
    ALL_ANSWERS,
    Intervals,
    load_range,
    narrow,
    precise_wear,
    range_words,
    store_range,
    widen_range,
)
from pikmin_solver.search.engine.problem import Problem
from pikmin_solver.search.heuristics.estimate import (
    choose_stragglers,
    finish_estimate,
    start_estimate,
)
from pikmin_solver.search.heuristics.patterns import ALL_MOVES
from pikmin_solver.search.positions.keys import (
    WORD_BITS,
    KeyFormat,
    copy_words,
    first_wear_word,
    hash_key,
    pack,
    placement_words,
    same_key,
)
from pikmin_solver.search.positions.scratch import Scratch, make_press, sort_spots, unpack

TAG, RANGE = range(2)  # in a node, counted from the end of its placement; and in a label
PRUNED_BIT, HASH_BIT = 2, 6  # where those start in a tag
HEAD, LABEL = range(2)  # in an edge
SLICES = 32  # of a batch of successors
SLICE = 256  # parents at most
ROOM = 32 * SLICE  # the presses that a slice may try
LOOK_AHEAD = 12  # children between fetching a slot, fetching its node, and using that


class LayerStep(NamedTuple):
    """From one depth to the next."""

    intervals: Intervals
    size: int  # words of a node
    label: int  # words of one; 0 if edges have none
    left: int  # presses after this one
    alive: Bytes  # by `filter_slot`: 0 where no route can pass
    filter_length: int
    degrees: Int16s  # by parent: its number of edges


class Successors(NamedTuple):
    """Some parents' children, slice by slice. Each slice has ROOM."""

    children: Words
    generated: Int64s  # by slice; -1 if it had too many presses to try
    slices_taken: Int64s  # an array of one


class Layer(NamedTuple):
    """The nodes at one depth."""

    nodes: Words
    slots: Words  # open addressed, two for each node that fits: 1 more than a node, or 0
    capacity: int
    length: Int64s  # an array of one


def make_successors(size: int) -> Successors:
    return Successors(np.empty(SLICES * ROOM * size, np.uint32), *np.zeros((2, SLICES), np.int64))


def make_layer(capacity: int, size: int) -> Layer:
    nodes, slots = np.empty(capacity * size, np.uint32), np.zeros(2 * capacity, np.uint32)
    return Layer(nodes, slots, capacity, np.zeros(1, np.int64))


@kernel
def hash_placements(keys: KeyFormat, step: LayerStep, layer: Layer, placements: Words) -> None:
    for node in range(layer.length[0]):
        placements[node] = _short_hash(layer.nodes, node * step.size, placement_words(keys))


@compiled
def _short_hash(nodes: Words, at: int, words: int) -> int:
    return hash_key(nodes, at, words) >> (63 - WORD_BITS)


@compiled
def filter_slot(placement: Any, length: int) -> Any:
    """Of one placement, or of an array of them."""
    return placement * length >> WORD_BITS


@kernel
def expand_slices(
    problem: Problem,
    step: LayerStep,
    nodes: Words,
    start: int,
    end: int,
    successors: Successors,
    scratch: Scratch,
) -> int:
    """Take slice after slice of the parents from `start` to `end`, on any number of cores."""
    part = fetch_add(successors.slices_taken, 0, 1)
    while part < SLICES:
        first, last = (end - start) * part // SLICES, (end - start) * (part + 1) // SLICES
        child, tries = part * ROOM, ROOM
        for parent in range(start + first, start + last):
            child, tries = _add_children(
                problem, step, nodes, parent, successors, child, tries, scratch
            )
        successors.generated[part] = child - part * ROOM if tries else -1
        part = fetch_add(successors.slices_taken, 0, 1)
    return 0


@compiled
def _add_children(
    problem: Problem,
    step: LayerStep,
    nodes: Words,
    parent: int,
    successors: Successors,
    child: int,
    tries: int,
    scratch: Scratch,
) -> tuple[int, int]:
    """Make each press in each way that it can go. Returns the new `child` and `tries`."""
    spots, keys, at = problem.spots, problem.keys, parent * step.size
    after, first = at + placement_words(keys), child
    count = keys.crowd - unpack(keys, spots, nodes, at, scratch)
    choose_stragglers(problem.heuristic, scratch, keys.crowd - count, keys.crowd)
    for direction in range(4 if count else 0):
        answers = ALL_ANSWERS if nodes[after + TAG] >> PRUNED_BIT + direction & 1 else 0
        while answers < ALL_ANSWERS and tries:
            load_range(keys, nodes, after + RANGE, scratch)
            answers += narrow(step.intervals, scratch, count, direction, answers)
            tries -= 1
            if make_press(keys, spots.switches, scratch, count, direction):
                child += _write_node(
                    problem, step, scratch, count, direction, successors.children, child * step.size
                )
    step.degrees[parent] = child - first
    return child, tries


@compiled
def _write_node(
    problem: Problem,
    step: LayerStep,
    scratch: Scratch,
    count: int,
    direction: int,
    nodes: Words,
    at: int,
) -> bool:
    """Write what the press has made. False if it is not alive, or cannot be home in time."""
    keys, after = problem.keys, at + placement_words(problem.keys)
    start_estimate(problem.heuristic, problem.spots, scratch, count, 0)
    sort_spots(keys, problem.spots, scratch, count)
    pack(keys, scratch.spots, scratch.no_wear, nodes, at)
    placement = _short_hash(nodes, at, after - at)
    h, optimal = finish_estimate(problem.heuristic, scratch, 0)
    if h > step.left or not step.alive[filter_slot(placement, step.filter_length)]:
        return False
    end = after  # the precise wear is written there just to be hashed
    for word in range(first_wear_word(keys), 0 if step.label else keys.words):
        nodes[end], end = precise_wear(keys, step.intervals, scratch, word), end + 1
    code, pruned = _short_hash(nodes, at, end - at), ALL_MOVES ^ optimal if h == step.left else 0
    nodes[after + TAG] = code >> HASH_BIT << HASH_BIT | pruned << PRUNED_BIT | direction
    store_range(keys, scratch, nodes, after + RANGE)
    for word in range(first_wear_word(keys), keys.words if step.label else 0):
        landed = scratch.terrain.wear[word] - scratch.parent_wear[word]
        nodes[after + RANGE + range_words(keys) + word - first_wear_word(keys)] = landed
    return True


@kernel
def merge_successors(
    keys: KeyFormat, step: LayerStep, successors: Successors, layer: Layer, edges: Words
) -> None:
    """Add the children to a layer that has room. `edges` gets one for each."""
    edge = 0
    for part in range(SLICES):
        end = part * ROOM + successors.generated[part]
        for child in range(part * ROOM, end):
            later = min(child + 2 * LOOK_AHEAD, end - 1) * step.size
            prefetch(layer.slots, _first_slot(keys, layer, successors.children, later))
            sooner = min(child + LOOK_AHEAD, end - 1) * step.size
            after = wide(layer.slots[_first_slot(keys, layer, successors.children, sooner)])
            prefetch(layer.nodes, (after - 1) * step.size)
            prefetch(layer.nodes, after * step.size - 1)
            edges[edge + HEAD] = _merge(keys, step, layer, successors.children, child * step.size)
            label = child * step.size + placement_words(keys)
            copy_words(successors.children, label, edges, edge + LABEL, step.label)
            edge += LABEL + step.label


@kernel
def move_layer(keys: KeyFormat, step: LayerStep, old: Layer, new: Layer) -> None:
    for node in range(old.length[0]):
        _merge(keys, step, new, old.nodes, node * step.size)


@compiled
def _hash_in(keys: KeyFormat, nodes: Words, at: int) -> int:
    return wide(nodes[at + placement_words(keys) + TAG]) >> HASH_BIT


@compiled
def _first_slot(keys: KeyFormat, layer: Layer, nodes: Words, at: int) -> int:
    return _hash_in(keys, nodes, at) * 2 * layer.capacity >> WORD_BITS - HASH_BIT


@compiled
def _merge(keys: KeyFormat, step: LayerStep, layer: Layer, children: Words, at: int) -> int:
    """Returns the node that takes the child in, which may be a new one."""
    slot, words = _first_slot(keys, layer, children, at), placement_words(keys)
    while layer.slots[slot]:
        node = wide(layer.slots[slot]) - 1
        own = node * step.size
        if _hash_in(keys, layer.nodes, own) == _hash_in(keys, children, at) and same_key(
            layer.nodes, own, children, at, words
        ):
            skip = words + RANGE
            widen_range(keys, step.intervals, layer.nodes, own + skip, children, at + skip)
            return node
        slot = slot + 1 if slot + 1 < 2 * layer.capacity else 0
    node = wide(layer.length[0])
    copy_words(children, at, layer.nodes, node * step.size, step.size)
    layer.slots[slot] = layer.length[0] = node + 1
    return node
