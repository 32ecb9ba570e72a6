"""Games in the manner of chess's PGN: tags in brackets, then numbered moves and the result."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from velha_protocol.records.pgn_tags import extra_of, tags_of
from velha_protocol.records.record import REASONS, Record, at_line, check_format, replay
from velha_protocol.rules import DEFAULT_GAME, Game, Position, parse_typed_move
from velha_protocol.text import Cause, printable, quoted, whole_number

GLYPH = (
    r"[!?‼⁇⁈⁉±∓⩲⩱∞⯹□■○⊙⨀⊕⨁⟳↻↑→⇆⇄⇔⇗∆Δ∇⌓≤≥⊞⟪⟫⊥✕~]|\$\d+|T?N\b"
    r"|(?:[+=]/?[-\u2212\u2013+=∞]|[-\u2212\u2013]/?\+|[+=])(?!\d)"
)
"""The pattern of one sign with which an annotator judges a move or a position."""

_MOVES_PER_LINE = 5
_TERMINATIONS = {
    "time forfeit": "time",
    **dict.fromkeys(["rules infraction", "illegal move"], "illegal"),
    **dict.fromkeys(["abandoned", "death", "emergency", "stalled connection"], "crash"),
}
_TOKEN = re.compile(
    r"""
      \[ \s* (?P<tag>\w+) \s* ["“] (?P<value>(?:[^"”\\\n]++|\\.|”(?!\s*+\]))*+) ["”] \s* \]
    | (?P<result> 1-0 | 0-1 | 1/2-1/2 | ½-½ | \* )
    | (?P<comment> \{ (?: [^}\n]++ | \n(?!\[\w++\s") )*+ \} | ;[^\n]* )
    | (?P<skipped> [%\#][^\n]* | \d++\.+ (?!\d++(?!,)) | ,+ | GLYPH )
    | (?P<move> \([^()\n]*+\) | \d++(?:,\d++)++ | \S+ )
    """.replace("GLYPH", GLYPH),
    re.VERBOSE,
)


def format_pgn(record: Record, event: str = "?") -> str:
    """One game, ending in a blank line so that games can be joined."""
    tags = tags_of(record, event)
    header = "".join(f'[{name} "{_escaped(str(value))}"]\n' for name, value in tags.items())
    comments = comments_of(record)
    moves = [f"{move}{_braced(comments.get(ply))}" for ply, move in enumerate(record.moves, 1)]
    turns = [f"{i // 2 + 1}. {' '.join(moves[i : i + 2])}" for i in range(0, len(moves), 2)]
    turns.append(record.result)
    turns[0] = f"{_braced(comments.get(0))} {turns[0]}".lstrip()
    starts = range(0, len(turns), _MOVES_PER_LINE)
    lines = (" ".join(turns[start : start + _MOVES_PER_LINE]) for start in starts)
    return header + "\n" + "\n".join(lines) + "\n\n"


def comments_of(record: Record) -> dict[int, str]:
    """Each comment, by the number of moves before it."""
    stored = record.extra.get("comments")
    if not isinstance(stored, dict):
        return {}
    plies = range(len(record.moves) + 1)
    return {ply: text for ply in plies if isinstance(text := stored.get(str(ply)), str)}


def _braced(comment: str | None) -> str:
    return f" {{{printable(comment).replace('}', ')')}}}" if comment else ""


def _escaped(value: str) -> str:
    return printable(value).replace("\\", "\\\\").replace('"', '\\"')


def parse_pgn(text: str, game: Game = DEFAULT_GAME, first_line: int = 1) -> Iterator[Record]:
    """The games of a text, with every move checked. `RecordError` names the line at fault.

    Tags, move numbers and the result may be left out; `game` stands in for a missing `Game` tag.
    """
    builder = _GameBuilder(game)
    at = 0
    try:
        for token in _TOKEN.finditer(text, _after_title(text)):
            if builder.ends_before(token):
                yield builder.finish()
                builder = _GameBuilder(game)
            at = at if builder.has_ended else token.start()
            if token["tag"]:
                builder.tag(token["tag"], re.sub(r"\\(.)", r"\1", token["value"]))
            elif token["move"]:
                builder.move(token["move"])
            elif token["comment"]:
                builder.comment(token["comment"])
            elif token["result"]:
                builder.tag("result", token["result"])
                builder.has_ended = True
        if builder.tags or builder.position.moves:
            yield builder.finish()
    except ValueError as error:
        raise at_line(first_line + text.count("\n", 0, at), error) from None


def _after_title(text: str) -> int:
    """Where the tags begin, if nothing that could be a move stands above them."""
    above = text.partition("[")[0]
    return 0 if above == text or re.search(r"\d\s*,\s*\d|[{(]", above) else len(above)


class _GameBuilder:
    """A game whose text is still being read."""

    def __init__(self, game: Game) -> None:
        self.position = Position(game)
        self.tags: dict[str, str] = {}
        """By their names in lower case."""
        self.spelled_tags: dict[str, str] = {}
        self.comments: defaultdict[str, list[str]] = defaultdict(list)
        self.has_ended = False

    def ends_before(self, token: re.Match[str]) -> bool:
        """A comment after the result still belongs to this game."""
        if self.has_ended:
            return not (token["comment"] or token["skipped"])
        return bool(token["tag"] and (self.position.moves or token["tag"].lower() in self.tags))

    def comment(self, text: str) -> None:
        if words := (text[1:-1] if text.startswith("{") else text.strip(";, \t\r")).split():
            self.comments[str(len(self.position.moves))] += words

    def tag(self, name: str, value: str) -> None:
        self.spelled_tags[name], name = value, name.lower()
        if name == "result":
            value, earlier = value.replace("½", "1/2"), self.tags.get(name, "*")
            if "*" not in (earlier, value) and value != earlier:
                raise ValueError(
                    Cause(
                        "the game has two results, {one} and {other}",
                        one=quoted(earlier),
                        other=value,
                    )
                )
            value = earlier if value == "*" else value
        self.tags[name] = value
        if name == "game":
            self.position = Position(value)
        elif name == "format":
            check_format(whole_number(value, "Format"))
        elif name == "fen":
            raise ValueError(Cause("a stored game starts from the empty board, not from a FEN tag"))

    def move(self, text: str) -> None:
        if text.startswith("["):
            raise ValueError(
                Cause('cannot read the tag {text}: write [Name "value"]', text=quoted(text))
            )
        if text.startswith("{"):
            raise ValueError(Cause("the comment {text} is never closed", text=quoted(text)))
        self.position.push(parse_typed_move(text))

    def finish(self) -> Record:
        tags = self.tags
        white, black = tags.get("white", "white"), tags.get("black", "black")
        record = Record.from_position(self.position, white, black)
        result = tags.get("result", "*")
        if not self.position.is_over:
            termination = tags.get("termination", "").strip().lower()
            usual = "unfinished" if result == "*" else _TERMINATIONS.get(termination, "resigned")
            reason = termination if termination in REASONS else usual
            record = replace(record, result=result, reason=reason)
            replay(record)
        elif result not in ("*", record.result):
            raise ValueError(
                Cause(
                    "the result is {result}, but the moves give {actual}",
                    result=quoted(result),
                    actual=record.result,
                )
            )
        extra = extra_of(self.spelled_tags)
        if self.comments:
            extra["comments"] = {ply: " ".join(words) for ply, words in self.comments.items()}
        return replace(record, extra=extra)
