"""A proof that is written as a generator, and so can pause wherever it yields."""

from collections.abc import Iterator

from pikmin_solver.search.engine.ledger import Ledger
from pikmin_solver.search.result import Phase


class Stepwise:
    phase: Phase

    def __init__(self, ledger: Ledger, steps: Iterator[None]) -> None:
        """`steps` must not refer to this object: the cycle would keep its arrays alive."""
        self.ledger, self._steps = ledger, steps

    def run(self, until: int) -> None:
        """Search until the proof is done, or the ledger has made `until` expansions.

        After a MemoryError the bound still holds.
        """
        while not self.ledger.proved and self.ledger.expanded < until:
            self.ledger.check(self.phase)
            next(self._steps, None)
