"""An engine's answer to `go certify`."""

from binascii import a2b_base64
from collections.abc import Callable
from dataclasses import replace

from velha_protocol.client.connection import Connection
from velha_protocol.client.errors import EngineProtocolError
from velha_protocol.messages import Info, split_keyword
from velha_protocol.messages.replies import parse_bestmove, parse_info
from velha_protocol.text import printable


def read_certificate(connection: Connection, receive: Callable[[bytes], None]) -> Info:
    """Pass on each piece, up to the `bestmove`. That move, if there is one, becomes the `pv`."""
    info = Info()
    while True:
        keyword, text = split_keyword(connection.read_line())
        try:
            piece = a2b_base64(text, strict_mode=True) if keyword == "certificate" else b""
            if keyword == "error":
                raise ValueError(printable(text, 300))
            if keyword == "bestmove":
                return replace(info, pv=(move,) if (move := parse_bestmove(text)) else ())
        except ValueError as error:
            raise connection.annotate(EngineProtocolError(f"no certificate: {error}")) from None
        if keyword == "info":
            info = parse_info(text) or info
        elif piece:
            receive(piece)
