"""Chance that falls the same way everywhere."""

from collections.abc import Sequence
from random import Random
from typing import TypeVar

T = TypeVar("T")


class Dice:
    """Built on `random()` alone: Python may change `choice` and the rest between versions."""

    def __init__(self, seed: int) -> None:
        self._random = Random(str(seed)).random  # as an int, -1 would be the same seed as 1

    def below(self, limit: int) -> int:
        return int(self._random() * limit)

    def pick(self, choices: Sequence[T]) -> T:
        return choices[self.below(len(choices))]
