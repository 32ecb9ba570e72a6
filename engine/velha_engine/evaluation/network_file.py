"""The file that holds a network.

    velha network 1 CHECKSUM SETTINGS        one line of text: the format, a CRC-32, the board
    the weights                              16-bit little-endian numbers, in the kernel's order

The checksum, in hexadecimal, covers the weights, and names the network's version.
"""

import array
import sys
import zlib
from pathlib import Path
from typing import NamedTuple

from velha_protocol import Game

FORMAT = 1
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
        case ["velha", "network", number, *_] if number != str(FORMAT):
            raise ValueError(f"it has format {number}, and this version reads format {FORMAT}")
        case ["velha", "network", _, checksum, *settings]:
            if checksum != _checksum(weights):
                raise ValueError("it is damaged: the checksum does not match")
            return NetworkFile(Game.parse(" ".join(settings)), _little_endian(weights), checksum)
    raise ValueError("it is not a Velha network")


def network_bytes(game: Game, weights: bytes) -> bytes:
    """The contents of a file for these weights."""
    stored = bytes(_little_endian(weights))
    return f"velha network {FORMAT} {_checksum(stored)} {game}\n".encode() + stored


def _checksum(weights: bytes) -> str:
    return f"{zlib.crc32(weights):08x}"


def _little_endian(weights: bytes) -> memoryview:
    """Between the file's byte order and this machine's, either way."""
    if sys.byteorder == "little":
        return memoryview(weights)
    numbers = array.array("h", weights)
    numbers.byteswap()
    return memoryview(numbers.tobytes())
