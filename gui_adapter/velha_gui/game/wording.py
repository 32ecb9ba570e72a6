"""The game put into words."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Self

from velha_gui.coach.review.judging import Judgement, chances, is_mended, worst_mistakes
from velha_gui.coach.review.reasons import Reason, Review, at_a_glance
from velha_gui.game.levels import Strength
from velha_gui.game.opponent import Search
from velha_gui.game.state import GameState
from velha_gui.language import Language
from velha_protocol import Color, Move, Position, Score
from velha_protocol.rules import CLASSIC, Cell, Line, pegs, winning_cells


@dataclass(frozen=True)
class Wording:
    """What can be said of one game as it stands, in one language."""

    state: GameState
    tr: Language

    @classmethod
    def of(cls, position: Position, tr: Language) -> Self:
        """For a position that nobody in particular is playing."""
        return cls(GameState(position, dict.fromkeys(Color)), tr)

    @property
    def is_classic(self) -> bool:
        return self.state.position.game == CLASSIC

    def move(self, peg: Move) -> str:
        """A move as the player would type it."""
        return str(pegs(CLASSIC).index(peg) + 1) if self.is_classic else str(peg)

    def classic_symbols(self) -> dict[Color, str]:
        """The person is X whoever starts, and the other side is a zero."""
        crosses = next(iter(self.state.people), Color.WHITE)
        return {crosses: "X", crosses.other: "0"}

    def side(self, who: Color) -> str:
        """What a side is called in this game."""
        if self.is_classic:
            return self.classic_symbols()[who]
        return self.tr("White") if who is Color.WHITE else self.tr("Black")

    def strength(self, asked: Strength) -> str:
        """A level's name, or else the strategy and limit."""
        if asked.level:
            return self.tr(asked.level)
        if asked.skill:
            return self.tr("skill {skill}", skill=asked.skill)
        if asked.strategy not in (None, "search"):
            return str(asked.strategy)
        if asked == Strength(strategy=asked.strategy, depth=asked.depth):
            return self.tr("depth {depth}", depth=asked.depth)
        return str(asked.limit)

    def machine(self, engine_name: str, strength: Strength) -> str:
        return f"{engine_name} ({self.strength(strength)})"

    def player(self, color: Color) -> str:
        """Who plays a side, if that is known. It may be anybody's text."""
        state, name = self.state, self.state.names.get(color, "")
        if len(state.seats) == len(Color) and state.people == [color]:
            return self.tr("you")
        if (machine := state.seats.get(color)) and name.endswith(")") and " (" in name:
            return self.machine(name.rpartition(" (")[0], machine.strength)
        return "" if name in ("human", str(color)) else name

    def cell(self, cell: Cell) -> str:
        x, y, level = cell
        if self.state.position.game.height == 1:
            return self.move(Move(x, y))
        return self.tr("{move} on level {level}", move=self.move(Move(x, y)), level=level)

    def numbered(self, beads: int, moves: Sequence[Move]) -> str:
        """Moves that follow so many beads, as `3... (1,1) 4. (2,2) (3,3)`."""
        words: list[str] = []
        for ply, move in enumerate(moves, beads):
            if ply % 2 == 0 or not words:
                words.append(move_number(ply))
            words.append(self.move(move))
        return " ".join(words)

    def expected(self, moves: Sequence[Move]) -> str:
        """Some play from the position as it stands."""
        play = self.numbered(len(self.state.position.beads), moves)
        return self.tr("Expected play: {moves}", moves=play)

    def next_step(self) -> str:
        """What to try after a game on the ladder; else nothing."""
        opponent, skill = self.state.opponent, self.state.next_skill
        if not (opponent and skill):
            return ""
        if skill == opponent.strength.skill:
            return self.tr("Next, try skill {skill} again.", skill=skill)
        return self.tr("Next, try skill {skill}.", skill=skill)

    def reason(self, reason: Reason) -> str:
        return self.tr(reason.message, move=self.move(reason.move), cell=self.cell(reason.cell))

    def second_try(self, tried: Judgement, mistake: Judgement) -> list[str]:
        """What to say of a move that is tried here, in place of a mistake."""
        tr = self.tr
        if tried.move == mistake.move:
            message = tr("{move} is the move that was played.")
        elif not is_mended(tried, mistake):
            message = tr("{move} is not good enough: {score}.")
        elif tried.score.outcome == "loss":
            message = tr("{move} loses too, but holds out longer.")
        else:
            message = tr("{move} is a good move: {score}.")
        verdict = message.format(move=self.move(tried.move), score=self.outlook(tried.score))
        return [verdict, *self.plain_fault(tried.move)]

    def plain_fault(self, move: Move) -> list[str]:
        """The win that a move misses or allows at once, if it does."""
        reason = at_a_glance(self.state.position, move)
        return [self.reason(reason)] if reason else []

    def outlook(self, score: Score) -> str:
        """A proved result, or else the winning chances, for the side that moves."""
        return self.score(score) if score.outcome else f"{chances(score)}%"

    def last_move(self) -> str:
        """Who made the last move, and where."""
        position = self.state.position
        mover, move = position.turn.other, self.move(position.moves[-1])
        if self.state.people == [mover.other]:
            return self.tr("Computer plays {move}", move=move)
        return self.tr("{side} plays {move}", side=self.side(mover), move=move)

    def verdict(self) -> list[str]:
        """How the game ended."""
        state, tr = self.state, self.tr
        if (winner := state.winner) is None:
            return [tr("It is a draw: the board is full.")]
        if state.people == [winner]:
            result = tr("You ({side}) win!", side=self.side(winner))
        elif state.people == [winner.other]:
            result = tr("The computer ({side}) wins.", side=self.side(winner))
        else:
            result = tr("{side} wins!", side=self.side(winner))
        if line := state.position.winning_line:
            return [result, self._winning_line(line)]
        resigned = state.reason == "resigned"
        how = tr("{side} resigned.") if resigned else tr("{side} forfeited: {reason}")
        return [how.format(side=self.side(winner.other), reason=state.reason), result]

    def _winning_line(self, line: Line) -> str:
        """The cells, written so that no program takes one for a move."""
        if self.is_classic:
            numbers = sorted(self.move(Move(x, y)) for x, y, _ in line)
            return self.tr("Winning line: cells {cells}", cells=", ".join(numbers))
        cells = " ".join(f"[{x} {y} {level}]" for x, y, level in line)
        return self.tr("Winning line, as [x y level]: {cells}", cells=cells)

    def score(self, score: Score) -> str:
        """What a move is worth to the side that makes it."""
        tr = self.tr
        if score.kind == "mate":
            message = tr("wins in {moves}") if score.value > 0 else tr("loses in {moves}")
            return message.format(moves=abs(score.value))
        proofs = {"win": tr("wins"), "loss": tr("loses"), "draw": tr("draws")}
        return proofs.get(score.kind, f"{score.value:+d}")

    def brief(self, score: Score) -> str:
        """A score of White's, as a review writes them all."""
        proofs = {
            "win": "+" + self.tr("win"),
            "loss": "-" + self.tr("win"),
            "draw": self.tr("draw"),
        }
        return proofs[score.outcome] if score.outcome else f"{score.value:+d}"

    def progress(self, search: Search) -> str:
        nodes = f"{search.info.nodes:_}".replace("_", " ")
        message = self.tr("depth {depth}, {nodes} positions, {seconds:.0f} s")
        return message.format(depth=search.info.depth, nodes=nodes, seconds=search.seconds)

    def threats(self) -> list[str]:
        """The cells on which each side would win: those open to the next bead, and those above."""
        position, tr = self.state.position, self.tr
        said = []
        for who in Color:
            places = []
            for x, y, level in winning_cells(position, who):
                is_open = position.landing(Move(x, y)) == (x, y, level)
                when = tr("{move} now") if is_open else tr("{move} on level {level}")
                places.append(when.format(move=self.move(Move(x, y)), level=level))
            if places:
                message = tr("{side} would win at: {places}")
                said.append(message.format(side=self.side(who), places=", ".join(places)))
        return said or [tr("Nobody has a threat.")]

    def lessons(self, review: Review) -> Iterator[str]:
        """The worst few mistakes, and last the move that lost, each with its reason."""
        mistakes = worst_mistakes(review.judgements, review.fatal)
        for mistake in filter(None, [*mistakes, review.fatal]):
            yield self.lesson(mistake, review)
            yield self.reason(review.reasons[mistake])
        yield from filter(None, [self.review_remark(review)])

    def review_remark(self, review: Review) -> str:
        """What a review could not find, if anything."""
        tr, fatal = self.tr, review.fatal
        if not review.judgements:
            return tr("No move was played, so there is nothing to review.")
        if fatal and fatal.score.outcome == "loss" and not fatal.lost_the_game:
            return tr("It is not known whether the game was lost before that.")
        if self.state.winner and not fatal:
            return tr("The review finds no move that lost the game.")
        return "" if review.reasons else tr("The review finds no mistakes.")

    def blame(self, mistake: Judgement, is_fatal: bool) -> str:
        """The move, and no more against it than is known."""
        tr = self.tr
        if not is_fatal:
            message = tr("A mistake at move {number}: {side} played {move}.")
        elif mistake.lost_the_game:
            message = tr("Move {number} lost the game: {side} played {move}.")
        elif mistake.score.outcome == "loss":
            message = tr("Move {number} leads to a loss: {side} played {move}.")
        else:
            message = tr("Move {number} cost the most: {side} played {move}.")
        side, move = self.side(mistake.mover), self.move(mistake.move)
        return message.format(number=mistake.number, side=side, move=move)

    def advice(self, mistake: Judgement, score: str) -> str:
        """The better move, with its `score` in words."""
        if mistake.rival_score.outcome == "loss":
            message = self.tr("{move} loses too, but holds out longer.")
        elif mistake.rival_score.outcome:
            message = self.tr("Better was {move}: {score}.")
        else:
            message = self.tr("{move} looks better: {score}.")
        return message.format(move=self.move(mistake.rival or mistake.move), score=score)

    def lesson(self, mistake: Judgement, review: Review) -> str:
        """The blame and the advice, with the score as White sees it."""
        score = mistake.for_white(mistake.rival_score)
        said = self.score(score) if score.kind == "draw" else self.brief(score)
        return f"{self.blame(mistake, mistake is review.fatal)} {self.advice(mistake, said)}"


def move_number(beads: int) -> str:
    """What goes before the move that follows so many beads: `3.` for White, `3...` for Black."""
    return f"{beads // 2 + 1}{'...' if beads % 2 else '.'}"
