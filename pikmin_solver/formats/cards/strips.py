"""Decoded strips: a header, the compressed payload, and the card's ID."""

from pikmin_solver.formats.cards import vpk0
from pikmin_solver.formats.cards.errors import CardError, Fault

HEADER = 48
OLD_HEADER = 12
BODY_SIZES = (0x510, 0x810)  # what follows the header of a short and a long strip
STREAM = 35  # in the body, after a title and the stream's length
CARD_ID = 16

MARCHING_LEVELS = {"2S": 3, "2P": 3, "AP": 1}
OTHER_MINIGAMES = {"1S": "Plucking", "1P": "Plucking", "3S": "Connecting", "3P": "Connecting"}


def is_signed(data: bytes) -> bool:
    return data[0x1A:0x22] == b"NINTENDO"


def has_old_header(data: bytes) -> bool:
    return len(data) - OLD_HEADER in BODY_SIZES and data.startswith(vpk0.MAGIC, OLD_HEADER + STREAM)


def decoded_size(data: bytes) -> int:
    """The size of the decoded strip that starts `data`."""
    body = int.from_bytes(data[6:8], "big")
    if not is_signed(data) or body not in BODY_SIZES:
        raise CardError(Fault.UNRECOGNISED, "the strip's header is not an e-Reader card's")
    return HEADER + body


def check_sum(strip: bytes) -> None:
    total = (sum(strip[HEADER::2]) << 8) + sum(strip[HEADER + 1 :: 2])
    if ~total & 0xFFFF != int.from_bytes(strip[0x13:0x15], "big"):
        raise CardError(Fault.BAD_CHECKSUM, "the file is damaged; dump the card again")


def unpack(body: bytes) -> tuple[bytes, int]:
    """The payload of a strip without its header, and how many Marching levels it should hold."""
    card_id = body[-CARD_ID:].replace(b"\0", b"").decode("latin-1")
    kind = card_id[-2:] if card_id[:-2] == "PIKMINCARD" else ""
    if kind in OTHER_MINIGAMES:
        raise CardError(Fault.NO_MARCHING_LEVEL, f"a card for {OTHER_MINIGAMES[kind]} Pikmin")
    if kind not in MARCHING_LEVELS:
        raise CardError(Fault.NOT_PIKMIN, "an e-Reader card for something else")
    end = STREAM + int.from_bytes(body[STREAM - 2 : STREAM], "little")
    if end > len(body) - CARD_ID:
        raise CardError(Fault.BAD_COMPRESSION, "the data is longer than the card")
    return vpk0.decompress(body[STREAM:end]), MARCHING_LEVELS[kind]
