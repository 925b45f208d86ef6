"""Why a card, or one level of it, gives no board."""

from enum import Enum

from pikmin_solver.errors import BadInput


class Fault(Enum):
    UNRECOGNISED = "unrecognised card dump"
    TRUNCATED = "truncated card dump"
    UNCORRECTABLE = "uncorrectable damage"
    BAD_CHECKSUM = "bad checksum"
    NOT_PIKMIN = "not a Pikmin card"
    BAD_COMPRESSION = "bad compression"
    NO_MARCHING_LEVEL = "no Marching level"
    BAD_LEVEL = "bad level"


class CardError(BadInput):
    def __init__(self, fault: Fault, detail: str) -> None:
        super().__init__(f"{fault.value}: {detail}")
        self.fault = fault
