"""The one judge of moves, for reviews, hints, exercises, the students' pages and `blunders`.

A search only estimates a move, and often likes one that loses. So the judge puts each move that it
advises to the solver. Its limits are numbers of nodes, so a busy machine gives the same answers.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property, partial
from typing import NamedTuple

from velha_gui.coach.scores import EVEN, score_of_move
from velha_gui.game.engines import Lease
from velha_gui.game.state import OUR_ENGINE
from velha_protocol import Engine, Limit, Move, PlayResult, Position, Score
from velha_protocol.rules import after, winning_moves

OPTIONS = {"KeepHash": "true"}
"""What the solver has proved about one position of a game helps it in the position before."""
EFFORT = 5_000_000
"""The nodes in which the solver tries to refute a move, on a board of up to 64 cells."""

# Each kind of search gets this share of the effort.
_SOLVING, _DEEP, _QUICK, _STEP = 0.4, 0.15, 0.03, 0.005
_GLANCE = 0.1
"""The solver's share where a proof is unlikely, or once a game has had its nodes."""
_NODES_A_GAME = 8

_NODES_A_MILLISECOND = 50
"""A search also ends if it is slower than this, as it is without the compiled kernel."""
_PLIES_EXPECTED = 16
_WIN_AT_ONCE = Score("mate", 1)


class Choice(NamedTuple):
    """A move, and what it is worth to the side that plays it."""

    move: Move
    score: Score


class Judge:
    def __init__(self, start_engine: Callable[[], Engine], effort: int = EFFORT) -> None:
        """The engine is Velha's, with `OPTIONS`. It is started only when it is needed."""
        self._start_engine, self._effort = start_engine, effort
        self.after_search: Callable[[], None] = lambda: None
        """Whoever may stop the engine raises here: a search that was cut short misjudges."""
        self._spent = 0.0
        """The nodes since `begin`, in units of the effort."""

    @classmethod
    def open(cls, lease: Lease) -> "Judge":
        """It is Velha's engine at full strength, whoever the opponent is."""
        return cls(partial(lease.open, OUR_ENGINE, OPTIONS))

    @cached_property
    def _engine(self) -> Engine:
        return self._start_engine()

    def begin(self, position: Position) -> None:
        """Forget earlier questions, so that the next answers do not depend on them."""
        self._engine.new_game(position.game)
        self._spent = 0.0

    def hint(self, position: Position) -> Choice:
        """The best move. Its score is a loss only if every move loses."""
        self.begin(position)
        scores = self._engine.book(position)
        if scores and not any(score.outcome for score in scores.values()):
            from_book = self.advise(position, list(scores))
            if from_book.score.outcome != "loss":
                return from_book
        best = self.advise(position, position.legal_moves())
        return best._replace(move=self.best_try(position)) if best.score.kind == "loss" else best

    def try_out(self, position: Position, move: Move) -> Choice:
        """A player's try, with a score that does not depend on their earlier tries."""
        self.begin(position)
        return Choice(move, self.score(position, move))

    def score(self, position: Position, move: Move) -> Score:
        """A move's proved result, or else its estimate."""
        estimate = self._choose(position, [move], Limit(), _DEEP).score
        return self.examine(position, Choice(move, estimate)).score

    def known(self, position: Position, move: Move) -> Choice | None:
        """The move with its result, if that needs no search."""
        score = self._proved(position).get(move)
        return Choice(move, score) if score else None

    def estimate(self, position: Position, moves: Sequence[Move]) -> Choice:
        """The best of these moves by a quick search. It is not fit to be advised."""
        return self._choose(position, moves, Limit(), _QUICK)

    def solve(self, position: Position, moves: Sequence[Move]) -> Choice | None:
        """The best of these moves, if the solver can prove that it is."""
        choice = self._choose(position, moves, Limit(solve="outcome"), _SOLVING)
        return choice if choice.score.outcome else None

    def within(self, position: Position, moves: Sequence[Move], depth: int) -> Choice:
        """The best of these moves by an exhaustive search: the fastest win, or the slowest loss."""
        return self._choose(position, moves, Limit(depth=depth), _QUICK)

    def advise(
        self,
        position: Position,
        moves: Sequence[Move],
        is_wanted: Callable[[Choice], bool] = lambda _choice: True,
    ) -> Choice:
        """The best of these moves that the solver cannot refute.

        It gives up at a move that is too bad to be wanted, and returns that one unexamined.
        """
        examined: list[Choice] = []
        while rest := [move for move in moves if move not in dict(examined)]:
            candidate = self._choose(position, rest, Limit(), _DEEP)
            if any(each.score >= candidate.score for each in examined):
                break
            if candidate.score.outcome or not is_wanted(candidate):
                return candidate
            examined.append(self.examine(position, candidate))
            if examined[-1].score >= candidate.score:
                break
        return max(examined, key=lambda each: each.score)

    def examine(self, position: Position, choice: Choice, *, for_a_win: bool = False) -> Choice:
        """The same move with its result, if the solver proves one. It starts with an empty table.

        What matters is whether the move loses; or with `for_a_win`, whether it wins.
        """
        if choice.score.outcome:
            return choice
        later = after(position, choice.move)
        if later.is_over:
            return Choice(choice.move, Score("win" if later.winner else "draw"))
        self._engine.new_game(position.game)
        may_prove = _may_prove(position, choice.score if for_a_win else -choice.score)
        share = 1 if may_prove and self._spent < _NODES_A_GAME else _GLANCE
        score = self._search(later, Limit(solve="outcome"), share).score
        return Choice(choice.move, score_of_move(score)) if score and score.outcome else choice

    def expected_play(self, position: Position, choice: Choice) -> tuple[Move, ...]:
        """The move and what follows: to the end if its result is proved, else for some plies."""
        later, outcome = after(position, choice.move), choice.score.outcome
        loser = {"win": later.turn, "loss": position.turn}.get(outcome or "")
        start, share = len(position.moves), _QUICK
        while not later.is_over and (outcome or len(later.moves) - start < _PLIES_EXPECTED):
            if outcome:
                later.push(self.best_try(later) if later.turn is loser else self.keeping(later))
                continue
            result, share = self._search(later, Limit(), share), _STEP
            for move in result.info.pv[: len(result.info.pv) // 2] or (result.move,):
                later.push(move)
        return tuple(later.moves[start:])

    def best_try(self, position: Position) -> Move:
        """In a lost position, the move that holds out longest, as far as a short search sees."""
        return self._search(position, Limit(plies=position.game.cells), _STEP).move

    def keeping(self, position: Position) -> Move:
        """A move that keeps a proved result. If a win is near, it is the fastest."""
        near = self._search(position, Limit(plies=position.game.cells), _STEP)
        if near.score and near.score.outcome:
            return near.move
        return self._search(position, Limit(solve="outcome"), _SOLVING).move

    def _choose(
        self, position: Position, moves: Sequence[Move], how: Limit, share: float
    ) -> Choice:
        """The best of these moves. Those that the shipped proofs decide need no search."""
        known = self._proved(position)
        choices = [Choice(move, known[move]) for move in moves if move in known]
        rest = tuple(move for move in moves if move not in known)
        if rest and not any(each.score.outcome == "win" for each in choices):
            result = self._search(position, replace(how, searchmoves=rest), share)
            choices.append(Choice(result.move, result.score or EVEN))
        return max(choices, key=lambda each: each.score)

    def _proved(self, position: Position) -> dict[Move, Score]:
        """The moves that win at once, and those that the shipped proofs decide."""
        proved = {m: score for m, score in self._engine.book(position).items() if score.outcome}
        return proved | dict.fromkeys(winning_moves(position, position.turn), _WIN_AT_ONCE)

    def _search(self, position: Position, how: Limit, share: float) -> PlayResult:
        """A node costs more on a larger board, so that gets fewer."""
        effort = self._effort * min(1, 64 / position.game.cells)
        patience = 1000 + round(share * self._effort / _NODES_A_MILLISECOND)
        limit = replace(how, nodes=round(share * effort), movetime=patience)
        result = self._engine.play(position, limit)
        self.after_search()
        self._spent += result.info.nodes / effort
        return result


def effort_for(nodes: int) -> int:
    """The effort with which `Judge.solve` gets this many nodes."""
    return round(nodes / _SOLVING)


def _may_prove(position: Position, lead: Score) -> bool:
    """Whether a win might be proved for a side with this lead. Each 100 is worth one more bead."""
    empty_cells = position.game.cells - len(position.beads)
    return empty_cells <= 50 + max(lead.value / 100, -5)
