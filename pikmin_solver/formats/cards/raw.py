"""Raw strips, as scanned: interleaved Reed-Solomon codewords in blocks of 104 bytes."""

from functools import cache
from typing import Any

from pikmin_solver.formats.cards.errors import CardError, Fault

BLOCK = 104  # two bytes of the strip's header, then its share of the fragments
HEADER_BLOCKS = 12
FRAGMENT = 64
CHECK_BYTES = 16
FRAGMENTS_IN = {18 * BLOCK: 28, 28 * BLOCK: 44}  # by the size of a short and a long strip


def raw_size(data: bytes) -> int | None:
    """The size of the raw strip that starts `data`, if one does."""
    header = b"".join(data[block * BLOCK :][:2] for block in range(HEADER_BLOCKS))
    if len(header) < 2 * HEADER_BLOCKS or not (fields := _correct(header)):
        return None
    return next((size for size, count in FRAGMENTS_IN.items() if count == fields[7]), None)


def decode(strip: bytes) -> bytes:
    """De-interleave and correct one whole raw strip."""
    count = FRAGMENTS_IN[len(strip)]
    body = b"".join(strip[start + 2 : start + BLOCK] for start in range(0, len(strip), BLOCK))
    decoded = b""
    for index in range(count):
        fragment = _correct(body[index : FRAGMENT * count : count])
        if fragment is None:
            raise CardError(
                Fault.UNCORRECTABLE,
                f"fragment {index} has more wrong bytes than can be repaired; scan the card again",
            )
        decoded += fragment
    return decoded


def _correct(codeword: bytes) -> bytes | None:
    """A codeword's data bytes. Its check bytes are stored inverted."""
    from reedsolo import ReedSolomonError

    checks = bytes(byte ^ 0xFF for byte in codeword[-CHECK_BYTES:])
    try:
        return bytes(_codec().decode(codeword[:-CHECK_BYTES] + checks)[0])
    except ReedSolomonError:
        return None


@cache
def _codec() -> Any:
    from reedsolo import RSCodec

    return RSCodec(nsym=CHECK_BYTES, fcr=120, prim=0x187)
