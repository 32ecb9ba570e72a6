"""The commands that an engine is sent, read and written."""

import re
from dataclasses import replace
from functools import lru_cache
from typing import Any

from velha_protocol.messages.keywords import split_at, split_keyword
from velha_protocol.messages.limits import MAX_PLIES, NUMERIC_LIMITS, Limit
from velha_protocol.rules import Position
from velha_protocol.rules.notation import Move, format_moves, leading_moves, parse_moves
from velha_protocol.text import check_range, quoted, whole_number

UGI_CLOCKS = {"p1time": "wtime", "p2time": "btime", "p1inc": "winc", "p2inc": "binc"}

_SETOPTION = re.compile(r"name\s+(\S+)(?:\s+value(?:\s+(.*))?)?", re.IGNORECASE | re.DOTALL)


def parse_setoption(text: str) -> tuple[str, str]:
    """The name and the value."""
    match = _SETOPTION.fullmatch(text)
    if not match:
        raise ValueError(f"write 'setoption name NAME value VALUE', not {quoted(text)}")
    return match[1], match[2] or ""


def parse_position(text: str) -> tuple[str | None, list[Move]]:
    """The fen, or None for the empty board, and the moves played from there."""
    start, later = split_at("moves", text)
    moves = parse_moves(later or "")
    keyword, board = split_keyword(start)
    if keyword == "fen":
        if not board:
            raise ValueError("'position fen' needs a board")
        if board.lower() == "startpos":
            return None, moves
        # Cute Games pastes an opening's moves where the board should be.
        opening, rest = leading_moves(board.lower().removeprefix("startpos"))
        return (None, opening + moves) if not rest else (board, moves)
    if board or keyword not in ("", "startpos"):
        raise ValueError(
            f"position takes 'startpos' or 'fen BOARD', then 'moves', not {quoted(start.strip())}"
        )
    return None, moves


def format_position(position: Position, moves: str, *, ugi: bool = False) -> str:
    """The `position` line, given the position's moves already written out."""
    if position.start_fen:
        start = f"position fen {position.start_fen}"
    else:
        start = "position startpos" if ugi else "position"
    if moves:
        return f"{start} moves {moves}"
    return start if ugi else f"{start} moves"


@lru_cache(maxsize=4)  # most games repeat one `go`
def parse_go(text: str, *, depth_in_plies: bool = False) -> Limit:
    """The limits of a search. UGI and UCI count `depth` in plies, and have more words."""
    head, searchmoves = split_at("searchmoves", text)
    if searchmoves and depth_in_plies:  # in UCI, other limits may follow the moves
        moves, later = leading_moves(searchmoves)
        head, searchmoves = f"{head} {later}", format_moves(moves)
    fields: dict[str, Any] = {}
    words = head.lower().split()[::-1]
    while words:
        name, value = _next_limit(words, depth_in_plies)
        if name in fields:
            raise ValueError(f"go has {name} twice")
        fields[name] = value
    if depth_in_plies and "depth" in fields:
        plies = Limit(depth=fields.pop("depth")).depth or 1
        fields["plies"] = min(plies, fields.get("plies", plies))
    if "mate" in fields:
        plies = 2 * check_range("mate", fields.pop("mate"), 1, MAX_PLIES // 2) - 1
        fields["plies"] = min(plies, fields.get("plies", plies))
    fields.pop("movestogo", None)  # the clock is shared out as if no more time were to come
    fields.pop("ponder", None)  # it says when to answer, and not how to search
    if searchmoves is not None:
        fields["searchmoves"] = _searchmoves(searchmoves)
    return Limit(**fields)


def _searchmoves(text: str) -> tuple[Move, ...]:
    moves, rest = leading_moves(text)
    if rest or not moves:
        found = f", not {quoted(rest)}" if rest else ""
        raise ValueError(f"searchmoves must come last, and needs moves such as (2,3){found}")
    return tuple(dict.fromkeys(moves))


def _next_limit(words: list[str], ugi: bool) -> tuple[str, int | str | bool]:
    """Take one limit from `words`, which are in reverse order."""
    word = words.pop()
    name = UGI_CLOCKS.get(word, word) if ugi else word
    if name == "infinite" or (ugi and name == "ponder"):
        return name, True
    if name == "solve":
        return name, words.pop() if words[-1:] == ["outcome"] else "exact"
    if name not in NUMERIC_LIMITS and not (ugi and name in ("mate", "movestogo")):
        raise ValueError(f"unknown word {quoted(word)} after go")
    if not words:
        raise ValueError(f"{word} needs a number")
    value = whole_number(words.pop(), word)
    # A referee with a margin may let a clock run a little below zero.
    return name, max(value, 0) if name in ("wtime", "btime") else value


def format_go(limit: Limit, *, ugi: bool = False) -> str:
    """The `go` line. A UGI engine gets the same number of plies for a depth as ours does."""
    if not ugi:
        return f"go {limit}".rstrip()
    clocks = {word: getattr(limit, name) for word, name in UGI_CLOCKS.items()}
    timed = any(value is not None for value in clocks.values())
    words = [f"{word} {value or 0}" for word, value in clocks.items() if timed]
    plies = limit.max_plies and min(limit.max_plies, MAX_PLIES)
    rest = replace(limit, depth=plies, plies=None, wtime=None, btime=None, winc=None, binc=None)
    return "go " + (" ".join([*words, str(rest)]).strip() or "movetime 1000")
