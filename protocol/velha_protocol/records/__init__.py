"""Stored games: the `Record`, and files of JSON lines, PGN or typed moves."""

from velha_protocol.records.jsonl import drop_torn_line
from velha_protocol.records.pgn import format_pgn, parse_pgn
from velha_protocol.records.record import FORFEITS
from velha_protocol.records.typed_games import load_game, typed_position

__all__ = ["FORFEITS", "drop_torn_line", "format_pgn", "load_game", "parse_pgn", "typed_position"]
