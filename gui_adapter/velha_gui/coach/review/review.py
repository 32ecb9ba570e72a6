"""A whole game's review: each move's judgement, and a reason for each mistake."""

from collections.abc import Iterator

from velha_gui.coach.judge import Judge
from velha_gui.coach.reasons.finding import explain
from velha_gui.coach.reasons.reason import Reason
from velha_gui.coach.review.judgement import Judgement, losing_moves
from velha_gui.coach.review.judging import confirmed, judge_game
from velha_gui.coach.scores import EVEN
from velha_gui.game.state import GameState
from velha_protocol import Color
from velha_protocol.rules import rewound

_TRIES_FOR_A_LOSING_MOVE = 2


class Review:
    def __init__(self, state: GameState) -> None:
        self.state = state
        self.judgements: list[Judgement] = []
        """In the order of play."""
        self.reasons: dict[Judgement, Reason] = {}
        self.decisive: Judgement | None = None
        """The mistake that decided the game."""

    @property
    def mistakes(self) -> list[Judgement]:
        return [judgement for judgement in self.judgements if judgement in self.reasons]

    def sign(self, judgement: Judgement) -> str:
        """`??` for the move that decided the game, and `?` for the other mistakes."""
        return "??" if judgement is self.decisive else "?" * (judgement in self.reasons)

    def fill(self, judge: Judge) -> Iterator[Judgement]:
        """Go through the game from its end, and yield each move once it has been added."""
        yield from self._add_moves(judge)
        if self.state.winner:
            self.decisive = self._losing_move(judge, self.state.winner.other)

    def find_the_loss(self, judge: Judge, loser: Color) -> None:
        """`fill`, back to the loser's last even position. No earlier move can be `decisive`."""
        for judgement in self._add_moves(judge):
            if judgement.mover is loser and judgement.best_score >= EVEN:
                break
        self.decisive = self._losing_move(judge, loser)

    def _add_moves(self, judge: Judge) -> Iterator[Judgement]:
        """An explanation fills the engine's table, so leaving one out would change later scores."""
        for judgement in judge_game(judge, self.state.position, self.state.opening):
            if judgement.is_mistake:
                self._explain(judge, judgement)
            self.judgements.insert(0, judgement)
            yield judgement

    def _explain(self, judge: Judge, mistake: Judgement) -> None:
        position = rewound(self.state.position, mistake.ply)
        self.reasons[mistake] = explain(judge, position, mistake.played, mistake.better)

    def _losing_move(self, judge: Judge, loser: Color) -> Judgement | None:
        """If the game slipped away without a clear mistake, it is the move that cost the most."""
        moves = losing_moves(self.judgements, loser)
        if mistake := next((each for each in moves if each.is_mistake), None):
            return mistake
        judge.begin(self.state.position)  # so that it is the same however many moves were judged
        for slip in moves[:_TRIES_FOR_A_LOSING_MOVE]:
            judgement = confirmed(judge, rewound(self.state.position, slip.ply), slip)
            if judgement.cost >= slip.cost / 2 and judgement.played.score.outcome != "win":
                self.judgements[self.judgements.index(slip)] = judgement
                self._explain(judge, judgement)
                return judgement
        return None
