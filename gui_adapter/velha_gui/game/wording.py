"""The game put into words."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from velha_gui.game.levels import Strength
from velha_gui.game.opponent import Search
from velha_gui.game.review import Judgement, worst_mistakes
from velha_gui.game.state import GameState
from velha_gui.language import Language
from velha_protocol import Color, Move, Score
from velha_protocol.rules import CLASSIC, Line, pegs, winning_cells


@dataclass(frozen=True)
class Wording:
    """What can be said of one game as it stands, in one language."""

    state: GameState
    tr: Language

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
        if asked.strategy not in (None, "search"):
            return str(asked.strategy)
        if asked == Strength(strategy=asked.strategy, depth=asked.depth):
            return self.tr("depth {depth}", depth=asked.depth)
        return str(asked.limit)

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

    def lessons(self, judgements: Sequence[Judgement], fatal: Judgement | None) -> Iterator[str]:
        """The worst few mistakes, and last the move that lost."""
        tr, mistakes = self.tr, worst_mistakes(judgements, fatal)
        for mistake in mistakes:
            yield self._lesson(mistake, tr("A mistake at move {number}: {side} played {move}."))
        if fatal and fatal.lost_the_game:
            yield self._lesson(fatal, tr("Move {number} lost the game: {side} played {move}."))
        elif fatal and fatal.score.outcome == "loss":
            yield self._lesson(fatal, tr("Move {number} leads to a loss: {side} played {move}."))
            yield tr("It is not known whether the game was lost before that.")
        elif fatal:
            yield self._lesson(fatal, tr("Move {number} cost the most: {side} played {move}."))
        elif self.state.winner:
            yield tr("The review finds no move that lost the game.")
        elif not mistakes:
            yield tr("The review finds no mistakes.")

    def _lesson(self, judged: Judgement, start: str) -> str:
        side, move = self.side(judged.mover), self.move(judged.move)
        tr, score = self.tr, judged.for_white(judged.rival_score)
        verb = (
            tr("Better was {move}: {score}.")
            if score.outcome
            else tr("{move} looks better: {score}.")
        )
        said = self.score(score) if score.kind == "draw" else self.brief(score)
        advice = verb.format(move=self.move(judged.rival or judged.move), score=said)
        return f"{start.format(number=judged.number, side=side, move=move)} {advice}"
