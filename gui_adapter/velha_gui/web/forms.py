"""What requests and answers have in common. A peg is `"x,y"`, and a side is 0 or 1."""

from collections.abc import Iterable
from dataclasses import asdict
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from velha_gui.coach.scores import chances, chances_text
from velha_gui.game import announcements
from velha_gui.game.wording import Wording
from velha_gui.web.calls import Json
from velha_protocol import Color, Game, Move, Position, Score
from velha_protocol.rules import parse_moves

Word = Annotated[str, Field(max_length=100)]
LongText = Annotated[str, Field(max_length=100_000)]


class Form(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)


class Place(Form):
    """A position: some moves from the empty board, or from a fen."""

    game: Word = "n=4"
    fen: LongText = ""
    moves: LongText = ""

    def position(self) -> Position:
        position = Position.from_fen(self.game, self.fen) if self.fen else Position(self.game)
        for move in parse_moves(self.moves):
            position.push(move)
        return position


class PageWording(Wording):
    """On the page, tic-tac-toe has beads and pegs like any other board."""

    @property
    def is_classic(self) -> bool:
        return False


def peg(move: Move) -> str:
    return f"{move.x},{move.y}"


def pegs(moves: Iterable[Move]) -> list[str]:
    return list(map(peg, moves))


def side(color: Color) -> int:
    return list(Color).index(color)


def board(game: Game) -> Json:
    return asdict(game) | {"game": str(game)}


def outlook(words: Wording, score: Score) -> Json:
    """A score for the side that moves."""
    return {
        "chances": chances(score),
        "outcome": score.outcome,
        "moves": abs(score.value) if score.kind == "mate" else None,
        "words": chances_text(score, words.tr),
    }


def facts(words: Wording) -> Json:
    """All that the page needs to show a position, since it knows no rules."""
    state = words.state
    return {
        "board": board(state.position.game),
        "start": state.position.start_fen or "",
        "moves": pegs(state.position.moves),
        "fen": state.position.fen(),
        "line": state.position.winning_line,
        "verdict": announcements.result(words) if state.is_over else None,
    }
