"""An engine's answers to `go` and `book`, read and written."""

from contextlib import suppress
from functools import lru_cache
from itertools import pairwise

from velha_protocol.messages.keywords import split_at
from velha_protocol.messages.scores import Info, Score
from velha_protocol.rules.notation import Move, format_moves, leading_moves, not_a_move
from velha_protocol.text import whole_number

_INFO_NUMBERS = ("depth", "plies", "multipv", "nodes", "time")


def parse_bestmove(text: str) -> Move | None:
    """The move, or None for `bestmove none`. Later words, such as UCI's `ponder`, are ignored."""
    return _parse_cached(text) if len(text) <= len("(16,16)") else _parse_answer(text)


def _parse_answer(text: str) -> Move | None:
    if text.lower() == "none":
        return None
    moves, _ = leading_moves(text)
    if len(moves) != 1:
        raise not_a_move(text)
    return moves[0]


_parse_cached = lru_cache(maxsize=256)(_parse_answer)  # saves a referee 15% of a move's cost


def parse_info(text: str, *, depth_in_plies: bool = False) -> Info | None:
    """Whatever can be read of an `info` line, or None if nothing can. Never raises."""
    head, pv = split_at("pv", split_at("string", text)[0])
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
    """The score in an `info` line, if it has one that can be read. A bound is no score."""
    words = text.lower().partition("string")[0].split()
    if "score" not in words[:-1] or "lowerbound" in words or "upperbound" in words:
        return None
    start = words.index("score") + 1
    length = 2 if words[start] in ("cp", "mate") else 1
    try:
        return Score.parse(" ".join(words[start : start + length]))
    except ValueError:
        return None


def parse_book(text: str) -> tuple[Move, Score] | None:
    """The move and the score of a `book` line, or None if it cannot be read."""
    move, _, score = text.partition(" ")
    try:
        return Move.parse(move), Score.parse(score)
    except ValueError:
        return None


def format_info(info: Info, *, depth_in_plies: bool = False) -> str:
    """The `info` line. A report with no depth has only the other figures that were given."""
    words = ["info"]
    if info.plies:
        words.append(f"depth {info.plies if depth_in_plies else info.depth} plies {info.plies}")
    if info.multipv:
        words.append(f"multipv {info.multipv}")
    if info.score:
        words.append(f"score {info.score}")
    if info.plies or (info.nodes and info.time):
        words.append(f"nodes {info.nodes} nps {info.nps} time {info.time}")
    elif info.nodes or info.time:
        words.append(f"nodes {info.nodes}" if info.nodes else f"time {info.time}")
    if info.pv:
        words.append(f"pv {format_moves(info.pv)}")
    return " ".join(words)
