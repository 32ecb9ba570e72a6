"""The protocol's lines, read and written. Both ends of a pipe use this one parser.

Every `parse_` function takes what follows the line's keyword, and raises `ValueError` with
the cause.
"""

import re
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise
from typing import Any

from velha_protocol._notation import Move, format_moves, leading_moves, not_a_move, parse_moves
from velha_protocol._rules import Position
from velha_protocol._text import quoted, whole_number
from velha_protocol._values import NUMERIC_LIMITS, Info, Limit, Score

MAX_LINE = 1 << 20
"""Bytes in the longest line that either end accepts."""

UGI_CLOCKS = {"p1time": "wtime", "p2time": "btime", "p1inc": "winc", "p2inc": "binc"}

_KEYWORD = re.compile(r"\s*([^\s(]*)\s*")
_SETOPTION = re.compile(r"name\s+(\S+)(?:\s+value(?:\s+(.*))?)?", re.IGNORECASE | re.DOTALL)
_INFO_NUMBERS = ("depth", "plies", "multipv", "nodes", "time")


def split_keyword(line: str) -> tuple[str, str]:
    """A line's first word, in lower case, and the rest of it."""
    first, _, rest = line.partition(" ")
    if first.isalpha():  # nearly every line, at a third of the cost
        return first.lower(), rest.strip()
    match = _KEYWORD.match(line)
    assert match
    return match[1].lower(), line[match.end() :].rstrip()


def _split_at(keyword: str, text: str) -> tuple[str, str | None]:
    """What comes before a keyword, and what comes after it if it is there."""
    parts = re.split(rf"(?<!\S){keyword}(?![^\s(])", text, maxsplit=1, flags=re.IGNORECASE)
    return parts[0], parts[1] if len(parts) > 1 else None


def parse_setoption(text: str) -> tuple[str, str]:
    """The name and the value."""
    match = _SETOPTION.fullmatch(text)
    if not match:
        raise ValueError(f"write 'setoption name NAME value VALUE', not {quoted(text)}")
    return match[1], match[2] or ""


def parse_position(text: str) -> tuple[str | None, list[Move]]:
    """The fen, or None for the empty board, and the moves played from there."""
    start, later = _split_at("moves", text)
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


def parse_go(text: str, *, depth_in_plies: bool = False) -> Limit:
    """The limits of a search. UGI and UCI count `depth` in plies, and UGI renames the clocks."""
    head, narrowed = _split_at("searchmoves", text)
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
    if not fields:
        fields["movetime"] = 1000
    if narrowed is not None:
        fields["searchmoves"] = _searchmoves(narrowed)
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
    if name == "infinite":
        return name, True
    if name == "solve":
        return name, words.pop() if words[-1:] == ["outcome"] else "exact"
    if name not in NUMERIC_LIMITS:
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
    rest = replace(
        limit, depth=limit.max_plies, plies=None, wtime=None, btime=None, winc=None, binc=None
    )
    return "go " + (" ".join([*words, str(rest)]).strip() or "movetime 1000")


def parse_bestmove(text: str) -> Move | None:
    """The move, or None for `bestmove none`. Words after it, such as UCI's `ponder`, are let be."""
    return _parse_lone_move(text) if len(text) <= len("(16,16)") else _parse_answer(text)


def _parse_answer(text: str) -> Move | None:
    if text.lower() == "none":
        return None
    moves, _ = leading_moves(text)
    if len(moves) != 1:
        raise not_a_move(text)
    return moves[0]


_parse_lone_move = lru_cache(maxsize=256)(_parse_answer)


def parse_info(text: str, *, depth_in_plies: bool = False) -> Info | None:
    """Whatever can be read of an `info` line, or None if nothing can. Never raises."""
    head, pv = _split_at("pv", _split_at("string", text)[0])
    words = head.lower().split()
    numbers: dict[str, int] = {}
    for word, value in pairwise(words):
        if word in _INFO_NUMBERS:
            with suppress(ValueError):
                numbers[word] = max(0, whole_number(value, word))
    score = parse_score(text)
    if (depth := numbers.pop("depth", None)) is not None:
        numbers.setdefault("plies", depth if depth_in_plies else 2 * depth + 1)
    moves = tuple(leading_moves(pv)[0]) if pv else ()
    return Info(score=score, pv=moves, **numbers) if numbers or score or moves else None


def parse_score(text: str) -> Score | None:
    """The score in an `info` line, if it has one that can be read."""
    words = text.lower().partition("string")[0].split()
    if "score" not in words[:-1]:
        return None
    start = words.index("score") + 1
    length = 2 if words[start] in ("cp", "mate") else 1
    try:
        return Score.parse(" ".join(words[start : start + length]))
    except ValueError:
        return None


def format_info(info: Info, *, depth_in_plies: bool = False) -> str:
    """The `info` line."""
    words = [f"info depth {info.plies if depth_in_plies else info.depth} plies {info.plies}"]
    if info.multipv:
        words.append(f"multipv {info.multipv}")
    if info.score:
        words.append(f"score {info.score}")
    words.append(f"nodes {info.nodes} nps {info.nps} time {info.time}")
    if info.pv:
        words.append(f"pv {format_moves(info.pv)}")
    return " ".join(words)
