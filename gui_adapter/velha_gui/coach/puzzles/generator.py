"""New puzzles: the engine plays itself, and the solver looks through the ends of its games.

A puzzle follows a blunder: a move that looks safe, but turns a good position into a lost one.
Other moves than the one played are tried too, since few blunders leave exactly one way to win.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from random import Random

from velha_gui.coach.analysis import Variation
from velha_gui.coach.puzzles.puzzle import GRADES, Puzzle
from velha_gui.coach.scores import EVEN
from velha_gui.coach.threats import ends_in_zugzwang, is_threatened, safe_moves
from velha_gui.game.engines import Lease
from velha_gui.game.state import OUR_ENGINE
from velha_protocol import Engine, Game, Limit, Move, Position, Score
from velha_protocol.rules import after, canonical_fen, pegs, rewound, winning_moves

_SHALLOW = Limit(nodes=3000)
_PROOF_LIMIT = Limit(nodes=500_000)
_WINNING, _EVEN_ENOUGH = Score("cp", 400), Score("cp", 50)
_MAX_EMPTY_CELLS = 40  # with more, it is too hard to prove that the other moves do not win
_SKILLS = range(7, 15)
_BLUNDERS_TRIED = 2
_RANDOM_MOVES = 3
_MIN_SAFE_MOVES = 3  # with fewer, the player could guess
# How many of the winner's moves the player must find. A puzzle ends early where two moves win.
_MIN_ASKED = {1: 2, 2: 3, 3: 2, 4: 1, 5: 1}  # by grade
_MAX_ASKED = 3
_LONGEST_ATTACK = 15
_MAX_BARREN_GAMES = 500
"""After this many games in a row with no puzzle, any grade is taken. After twice that, it stops."""


class PuzzleGenerator:
    """The same seed gives the same puzzles, since every search is limited by nodes."""

    def __init__(self, lease: Lease, game: Game, known: Iterable[Puzzle], seed: int) -> None:
        self.games_played = 0
        self._game, self._random = game, Random(seed)
        self._player = lease.open(OUR_ENGINE, {"Skill": _SKILLS[0], "Seed": seed})
        self._all_moves = lease.open(OUR_ENGINE, {"MultiPV": len(pegs(game))})
        self._best_two = lease.open(OUR_ENGINE, {"MultiPV": 2})
        self._solver = lease.open(OUR_ENGINE, {})
        self._seen = {_key(puzzle.start) for puzzle in known if puzzle.game == game}

    def puzzles(self, count: int) -> Iterator[Puzzle]:
        """At most one from each game, with the grades in balance. There may be fewer than asked."""
        made: Counter[int] = Counter()
        barren, balances_grades = 0, True
        while made.total() < count and barren < 2 * _MAX_BARREN_GAMES:
            balances_grades &= barren < _MAX_BARREN_GAMES
            share = count / len(GRADES) if balances_grades else count
            wanted = {grade for grade in GRADES if made[grade] < share}
            puzzle = self._puzzle_of(self._self_play(), wanted)
            barren = 0 if puzzle else barren + 1
            if puzzle:
                made[puzzle.grade] += 1
                self._seen.add(_key(puzzle.start))
                yield puzzle

    def _self_play(self) -> Position:
        position, random = Position(self._game), self._random
        self._player.configure({"Skill": random.choice(_SKILLS), "Seed": random.getrandbits(32)})
        while not position.is_over:
            if len(position.moves) < _RANDOM_MOVES:
                position.push(random.choice(position.legal_moves()))
            else:
                position.push(self._player.play(position, Limit(nodes=100_000)).move)
        self.games_played += 1
        return position

    def _puzzle_of(self, game: Position, grades: set[int]) -> Puzzle | None:
        """The earliest puzzle in the game, since an earlier position has more moves to choose."""
        for ply in range(max(0, self._game.cells - _MAX_EMPTY_CELLS), len(game.moves)):
            before = rewound(game, ply)
            for blunder in self._blunders(before, grades):
                position = after(before, blunder)
                move = self._likely_solution(position)
                if not move or _key(position) in self._seen:
                    continue
                puzzle = self._puzzle(position) if self._is_only_win(position, move) else None
                if puzzle and puzzle.grade in grades:
                    return puzzle
        return None

    def _blunders(self, position: Position, grades: set[int]) -> list[Move]:
        """A few moves that throw away a good position, in a way that may give one of `grades`."""
        if is_threatened(position) or winning_moves(position, position.turn):
            return []
        ranked = _ranked(self._all_moves, position)
        if ranked[0].score < EVEN:
            return []
        blunders = [
            play[0]
            for score, play in ranked
            if score < -_WINNING and _likely_grades(after(position, *play[:1]), play[1:]) & grades
        ]
        return self._random.sample(blunders, min(len(blunders), _BLUNDERS_TRIED))

    def _likely_solution(self, position: Position) -> Move | None:
        """The only winning move according to a shallow search, which saves the solver's time."""
        if len(safe_moves(position)) < _MIN_SAFE_MOVES:
            return None
        best, second = _ranked(self._best_two, position)
        return best.moves[0] if best.score > _WINNING and second.score < _EVEN_ENOUGH else None

    def _puzzle(self, position: Position) -> Puzzle | None:
        """The puzzle of a position with one winning move, if it is of one of our grades."""
        play: list[Move] = []
        while not (now := after(position, *play)).is_over:
            result = self._solver.solve(now, _PROOF_LIMIT)
            score, expected = result.score, "loss" if len(play) % 2 else "win"
            if not (score and score.outcome == expected and score.kind == "mate"):
                return None  # it is not proved, or its length is not known
            play.append(result.move)
        if (grade := _grade(position, play)) is None:
            return None
        own_moves, asked = len(play) // 2 + 1, 1
        while asked < min(own_moves, _MAX_ASKED) and self._is_only_win(
            after(position, *play[: 2 * asked]), play[2 * asked]
        ):
            asked += 1
        if asked == own_moves - 1:  # only the line is left to complete, in any way
            asked = own_moves
        if asked < _MIN_ASKED[grade]:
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
    ranks = {info.multipv: info for info in engine.analyse(position, _SHALLOW)}
    return [Variation(info.score or EVEN, info.pv) for info in ranks.values()]


def _likely_grades(position: Position, play: Sequence[Move]) -> set[int | None]:
    """The grades that are possible, given a shallow variation that may not reach the end."""
    if position.is_over or winning_moves(position, position.turn) or is_threatened(position):
        return set()
    if after(position, *play).winner:
        return {_grade(position, play)}
    return {3} if is_threatened(after(position, *play[:1])) else {4, 5}


def _grade(position: Position, play: Sequence[Move]) -> int | None:
    is_quiet = not is_threatened(after(position, *play[:1]))
    if ends_in_zugzwang(position, play):
        return 5 if is_quiet else None
    if len(play) <= 5:
        return len(play) // 2
    if len(play) > _LONGEST_ATTACK:
        return None
    return 4 if is_quiet else 3


def _key(position: Position) -> str:
    """The same for a position and its mirror images."""
    return canonical_fen(position.game, position.fen())
