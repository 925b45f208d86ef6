"""Card dumps for tests: the sample files, and builders for ones that they do not cover."""

import json
from pathlib import Path

from reedsolo import RSCodec

CARDS = Path(__file__).parents[1] / "data" / "cards"
EXPECTED = json.loads((CARDS / "expected.json").read_text(encoding="utf-8"))

CODES = {
    **{".": 0x00, "#": 0x20, "T": 0x50, "_": 0x60},
    **{symbol: 0x10 + index for index, symbol in enumerate("^~*@%")},
    **{symbol: 0x40 + index for index, symbol in enumerate("rbypw")},
}


def sample(name):
    return (CARDS / name).read_bytes()


def record(code, index=0, left=2, top=2):
    """A level record with the board of a `map_code` placed on a grid of holes."""
    grid, slots = bytearray(b"\x60" * 352), bytearray()
    for y, row in enumerate(code.split("/"), top):
        for x, symbol in enumerate(row, left):
            grid[32 * y + x] = CODES.get(symbol, 0)
            if symbol in "RBYPW":
                slots += bytes([x, y, "RBYPW".index(symbol)])
    return bytearray(b"PIKMINPUZZLE02\0\0" + bytes([index, 1, 0]) + grid + slots.ljust(63, b"\0"))


def payload(*records):
    return b"\xc3\x16\x08".ljust(0x200, b"\0") + b"".join(records) + bytes.fromhex("3E02CF00C9")


def vpk0(size, bits, method=0):
    bits = bits.replace(" ", "")
    bits += "0" * (-len(bits) % 8)
    return b"vpk0" + size.to_bytes(4) + bytes([method]) + int(bits, 2).to_bytes(len(bits) // 8)


def decoded_strip(data, kind=b"AP"):
    """A long strip that holds `data` as literals."""
    stream = vpk0(len(data), "11" + "".join(f"0{byte:08b}" for byte in data))
    body = (bytes(33) + len(stream).to_bytes(2, "little") + stream).ljust(0x800, b"\0")
    body += b"\0\0PIKMINCARD\0" + kind + b"\0"
    header = bytearray(48)
    header[6:8], header[0x1A:0x22] = len(body).to_bytes(2), b"NINTENDO"
    return with_checksum(header + body)


def with_checksum(strip):
    total = sum(int.from_bytes(strip[at : at + 2]) for at in range(48, len(strip), 2))
    return bytes(strip[:0x13] + (~total & 0xFFFF).to_bytes(2) + strip[0x15:])


def raw_strip(decoded):
    """The raw form of a long decoded strip."""
    codec = RSCodec(nsym=16, fcr=120, prim=0x187)

    def encode(data):
        return data + bytes(byte ^ 0xFF for byte in codec.encode(data)[-16:])

    header = encode(bytes.fromhex("000300194010002C")) * 3
    fragments = [encode(decoded[at : at + 48]) for at in range(0, len(decoded), 48)]
    body = b"".join(map(bytes, zip(*fragments, strict=True))).ljust(28 * 102, b"\0")
    return b"".join(header[2 * block :][:2] + body[102 * block :][:102] for block in range(28))
