"""The file that holds a network.

    velha network 2 CHECKSUM SHAPE SETTINGS    one line of text: format, CRC-32, shape and board
    the weights                                16-bit little-endian numbers, in the kernel's order

The checksum, in hexadecimal, covers the weights, and names the network's version. The shape is
NEURONSxHIDDENxPHASES. Format 1 leaves it out: all its networks have the same.
"""

import array
import sys
import zlib
from pathlib import Path
from typing import NamedTuple

from velha_engine.kernel.native.constants import HIDDEN, NEURONS, PHASES
from velha_protocol import Game

FORMAT = 2
SHAPE = f"{NEURONS}x{HIDDEN}x{PHASES}"
"""The one that the kernel is compiled for."""
_FORMAT_1_SHAPE = "128x16x8"
MAX_BYTES = 1 << 28


class NetworkFile(NamedTuple):
    game: Game
    weights: memoryview
    checksum: str


def read_network(path: Path) -> NetworkFile:
    """Raise ValueError, with the cause, unless the file is a whole network."""
    try:
        if not path.is_file():
            raise ValueError("there is no such file")
        if path.stat().st_size > MAX_BYTES:
            raise ValueError(f"it is larger than {MAX_BYTES >> 20} MB")
        with path.open("rb") as file:
            return _parse(file.readline(200), file.read())
    except (OSError, ValueError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise ValueError(f"cannot load the network {str(path)!r}: {cause}") from error


def _parse(header: bytes, weights: bytes) -> NetworkFile:
    match header.decode("ascii", "replace").split():
        case ["velha", "network", "1", checksum, *settings]:
            shape = _FORMAT_1_SHAPE
        case ["velha", "network", "2", checksum, shape, *settings]:
            pass
        case ["velha", "network", number, _, _, *_]:
            raise ValueError(f"it has format {number}, and this version reads 1 to {FORMAT}")
        case _:
            raise ValueError("it is not a Velha network")
    if checksum != _checksum(weights):
        raise ValueError("it is damaged: the checksum does not match")
    if shape != SHAPE:
        raise ValueError(f"its shape is {shape}, and this engine is built for {SHAPE}")
    return NetworkFile(Game.parse(" ".join(settings)), _little_endian(weights), checksum)


def network_bytes(game: Game, weights: bytes) -> bytes:
    """The contents of a file for these weights."""
    stored = bytes(_little_endian(weights))
    return f"velha network {FORMAT} {_checksum(stored)} {SHAPE} {game}\n".encode() + stored


def _checksum(weights: bytes) -> str:
    return f"{zlib.crc32(weights):08x}"


def _little_endian(weights: bytes) -> memoryview:
    """Between the file's byte order and this machine's, either way."""
    if sys.byteorder == "little":
        return memoryview(weights)
    numbers = array.array("h", weights)
    numbers.byteswap()
    return memoryview(numbers.tobytes())
