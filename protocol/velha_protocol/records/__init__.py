"""Stored games: the `Record`, and files of JSON lines, PGN or typed moves. Stored proofs."""

from velha_protocol.records.game_files import (
    load_game,
    parse_games,
    pasted_position,
    read_games,
    records_in,
)
from velha_protocol.records.jsonl import move_torn_line, torn_line, torn_notice
from velha_protocol.records.pgn import comments_of, format_pgn, parse_pgn
from velha_protocol.records.proof import MAX_PROOF_BYTES, Proof, Step
from velha_protocol.records.record import FORFEITS, replay
from velha_protocol.records.typed_games import is_title, typed_position
