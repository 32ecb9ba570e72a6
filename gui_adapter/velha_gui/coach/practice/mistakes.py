"""A second try at a mistake; and the file that keeps the player's own, for practice."""

import hashlib
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from velha_gui.coach.judge import Choice, Judge
from velha_gui.coach.practice.exercise import Exercise, Verdict
from velha_gui.coach.reasons.finding import refutation
from velha_gui.coach.review import commentary
from velha_gui.coach.review.judgement import Judgement
from velha_gui.coach.review.judging import second_try
from velha_gui.coach.review.review import Review
from velha_gui.game.retrograde import with_moves
from velha_gui.game.storage import games_folder, private_folder
from velha_gui.game.wording import Wording
from velha_protocol import Move, Position, Record, RecordError, Score, append_record, read_records
from velha_protocol.rules import after, rewound
from velha_protocol.text import Cause, printable

_FOLDER = "practice"


@dataclass(frozen=True, eq=False)
class SecondTry(Exercise):
    """Any move is right that is no mistake itself, and saves most of what the mistake lost."""

    before: Position
    played: Choice
    better: Choice

    @classmethod
    def of(cls, game: Position, mistake: Judgement) -> Self:
        return cls(rewound(game, mistake.ply), mistake.played, mistake.better)

    @property
    def name(self) -> str:
        text = f"{self.before.game} {self.before.fen()} {self.played.move}"
        return "m" + hashlib.sha256(text.encode()).hexdigest()[:10]

    @property
    def start(self) -> Position:
        return self.before

    def task(self, words: Wording) -> str:
        return words.tr("Find a better move than {move}.", move=words.move(self.played.move))

    def verdict(self, judge: Judge, words: Wording, move: Move) -> Verdict:
        mistake = Judgement.of(self.before, self.played, self.better)
        tried = second_try(judge, self.before, mistake, move)
        text = commentary.second_try(words, tried, mistake)
        if tried.corrects(mistake):
            return Verdict(True, text)
        return Verdict(False, text, refutation(judge, self.before, tried.played))

    def best_move(self, judge: Judge, position: Position) -> Move:
        return self.better.move

    def record(self) -> Record:
        """As it is stored: the game up to the mistake, with the two scores."""
        fields = {
            "score": str(self.played.score),
            "better": str(self.better.move),
            "better_score": str(self.better.score),
        }
        game = after(with_moves(self.before), self.played.move)
        return replace(Record.from_position(game), extra={"mistake": fields})

    @classmethod
    def from_record(cls, record: Record, path: Path) -> Self:
        with suppress(ValueError):
            match record.extra.get("mistake"), record.moves:
                case {"score": str(a), "better": str(move), "better_score": str(b)}, [*_, last]:
                    before = Position(record.game, record.moves[:-1])
                    before.landing(better := Move.parse(move))
                    return cls(before, Choice(last, Score.parse(a)), Choice(better, Score.parse(b)))
        cause = Cause("a game has no key 'mistake' that can be read")
        raise RecordError(Cause("{file}: {cause}", file=printable(str(path)), cause=cause))


def own_mistakes() -> list[SecondTry]:
    """Those of the latest review first, each once."""
    if not (path := mistakes_file()).exists():
        return []
    try:
        mistakes = [SecondTry.from_record(record, path) for record in read_records(path)]
    except RecordError as error:
        raise RecordError(Cause("{cause}. Delete that line, or the file.", cause=error)) from None
    return list({each.name: each for each in reversed(mistakes)}.values())


def keep_mistakes(review: Review) -> None:
    """Add a person's mistakes against the computer. If that fails, the next review adds them."""
    state, known = review.state, set[str]()
    if not (state.has_players and state.opponent):
        return
    with suppress(OSError, RecordError):
        known = {each.name for each in own_mistakes()}
    with suppress(OSError, RecordError):
        for mistake in reversed(review.mistakes):
            exercise = SecondTry.of(state.position, mistake)
            if mistake.mover in state.people and exercise.name not in known:
                private_folder(_FOLDER)
                append_record(mistakes_file(), exercise.record())


def mistakes_file() -> Path:
    return games_folder() / _FOLDER / "mistakes.jsonl"
