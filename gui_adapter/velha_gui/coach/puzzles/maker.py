"""New puzzles: the engine plays itself, and the solver looks through the ends of its games.

A puzzle follows a slip: a move that looks safe, but turns a good position into a lost one. It need
not be the move that the engine played, since few of those leave exactly one way to win.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from random import Random

from velha_gui.coach.analysis import Variation
from velha_gui.coach.puzzles.puzzle import GRADES, Puzzle
from velha_gui.coach.threats import is_threatened, played, runs_out_of_moves, safe_moves
from velha_gui.game.engines import Loan
from velha_gui.game.state import OUR_ENGINE
from velha_protocol import Engine, Game, Limit, Move, Position, Score
from velha_protocol.rules import pegs, symmetries, winning_moves

_GLANCE = Limit(nodes=3000)
_PROOF_LIMIT = Limit(nodes=500_000)
_WINNING, _EVEN_ENOUGH, _EVEN = Score("cp", 400), Score("cp", 50), Score("cp", 0)
_MOST_EMPTY_CELLS = 40
"""With more, it is too hard to prove that the other moves do not win."""
_SKILLS = range(7, 15)
_SLIPS_TRIED = 2
_RANDOM_MOVES = 3
_LEAST_CHOICE = 3
"""With fewer safe moves, a guess would do."""
_LEAST_ASKED = {1: 2, 2: 3, 3: 2, 4: 1, 5: 1}
_MOST_ASKED = 3
"""Of the winner's moves, by grade. A puzzle ends sooner where a second move would win too."""
_LONGEST_ATTACK = 15
_PATIENCE = 500
"""Games without a puzzle: after so many any grade will do, and after as many more it gives up."""


class Maker:
    """The same seed gives the same puzzles, since every search is limited by nodes."""

    def __init__(self, loan: Loan, game: Game, known: Iterable[Puzzle], seed: int) -> None:
        self.games_played = 0
        self._game, self._chance = game, Random(seed)
        self._player = loan.open(OUR_ENGINE, {"Skill": _SKILLS[0], "Seed": seed})
        self._scout = loan.open(OUR_ENGINE, {"MultiPV": len(pegs(game))})
        self._second_scout = loan.open(OUR_ENGINE, {"MultiPV": 2})
        self._solver = loan.open(OUR_ENGINE, {})
        self._seen = {_shape(puzzle.position()) for puzzle in known if puzzle.game == game}

    def puzzles(self, count: int) -> Iterator[Puzzle]:
        """One from a game at most, and about as many of each grade. It may give up early."""
        made: Counter[int] = Counter()
        fruitless, is_choosy = 0, True
        while made.total() < count and fruitless < 2 * _PATIENCE:
            is_choosy &= fruitless < _PATIENCE
            share = count / len(GRADES) if is_choosy else count
            wanted = {grade for grade in GRADES if made[grade] < share}
            puzzle = self._puzzle_of(self._play(), wanted)
            fruitless = 0 if puzzle else fruitless + 1
            if puzzle:
                made[puzzle.grade] += 1
                self._seen.add(_shape(puzzle.position()))
                yield puzzle

    def _play(self) -> Position:
        position, chance = Position(self._game), self._chance
        self._player.configure({"Skill": chance.choice(_SKILLS), "Seed": chance.getrandbits(32)})
        while not position.is_over:
            if len(position.moves) < _RANDOM_MOVES:
                position.push(chance.choice(position.legal_moves()))
            else:
                position.push(self._player.play(position, Limit(nodes=100_000)).move)
        self.games_played += 1
        return position

    def _puzzle_of(self, game: Position, grades: set[int]) -> Puzzle | None:
        """The first one found, from the earliest position: it has the most moves to choose from."""
        for ply in range(max(0, self._game.cells - _MOST_EMPTY_CELLS), len(game.moves)):
            before = Position(self._game, game.moves[:ply])
            for slip in self._slips(before, grades):
                position = played(before, [slip])
                move = self._likely_solution(position)
                if not move or _shape(position) in self._seen:
                    continue
                puzzle = self._puzzle(position) if self._is_only_win(position, move) else None
                if puzzle and puzzle.grade in grades:
                    return puzzle
        return None

    def _slips(self, position: Position, grades: set[int]) -> list[Move]:
        """A few moves that throw away a good position, in a way that may give one of `grades`."""
        if is_threatened(position) or winning_moves(position, position.turn):
            return []
        ranked = _ranked(self._scout, position)
        if ranked[0].score < _EVEN:
            return []
        slips = [
            play[0]
            for score, play in ranked
            if score < -_WINNING and _likely_grades(played(position, play[:1]), play[1:]) & grades
        ]
        return self._chance.sample(slips, min(len(slips), _SLIPS_TRIED))

    def _likely_solution(self, position: Position) -> Move | None:
        """The move that alone seems to win, if a short search finds it worth the solver's time."""
        if len(safe_moves(position)) < _LEAST_CHOICE:
            return None
        best, second = _ranked(self._second_scout, position)
        return best.moves[0] if best.score > _WINNING and second.score < _EVEN_ENOUGH else None

    def _puzzle(self, position: Position) -> Puzzle | None:
        """The puzzle of a position with one winning move, if it is of one of our grades."""
        play: list[Move] = []
        while not (now := played(position, play)).is_over:
            answer = self._solver.solve(now, _PROOF_LIMIT)
            if not answer.score or answer.score.outcome != ("loss" if len(play) % 2 else "win"):
                return None
            if answer.score.kind != "mate":  # the length is not known
                return None
            play.append(answer.move)
        if (grade := _grade(position, play)) is None:
            return None
        own_moves, asked = len(play) // 2 + 1, 1
        while asked < min(own_moves, _MOST_ASKED) and self._is_only_win(
            played(position, play[: 2 * asked]), play[2 * asked]
        ):
            asked += 1
        if asked == own_moves - 1:  # only the line is left to complete, in any way
            asked = own_moves
        if asked < _LEAST_ASKED[grade]:
            return None
        return Puzzle(self._game, tuple(position.moves), tuple(play), asked, grade)

    def _is_only_win(self, position: Position, move: Move) -> bool:
        """Whether it is proved that no other move wins."""
        others = tuple(other for other in position.legal_moves() if other != move)
        if not others:
            return True
        limit = replace(_PROOF_LIMIT, searchmoves=others)
        score = self._solver.solve(position, limit, exact=False).score
        return score is not None and score.outcome in ("draw", "loss")


def _ranked(engine: Engine, position: Position) -> list[Variation]:
    ranks = {info.multipv: info for info in engine.analyse(position, _GLANCE)}
    return [Variation(info.score or _EVEN, info.pv) for info in ranks.values()]


def _likely_grades(position: Position, play: Sequence[Move]) -> set[int | None]:
    """From play that a short search expects, which may stop short of the end."""
    if position.is_over or winning_moves(position, position.turn) or is_threatened(position):
        return set()
    if played(position, play).winner:
        return {_grade(position, play)}
    return {3} if is_threatened(played(position, play[:1])) else {4, 5}


def _grade(position: Position, play: Sequence[Move]) -> int | None:
    is_quiet = not is_threatened(played(position, play[:1]))
    if runs_out_of_moves(position, play):
        return 5 if is_quiet else None
    if len(play) <= 5:
        return len(play) // 2
    if len(play) > _LONGEST_ATTACK:
        return None
    return 4 if is_quiet else 3


def _shape(position: Position) -> tuple[str, ...]:
    """The same for a position and its mirror images."""
    return min(
        tuple("".join(map(str, position.peg(mirror[peg]))) for peg in pegs(position.game))
        for mirror in symmetries(position.game)
    )
