"""The review after a game: the score move by move, the move that lost, and what was better."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from rich.columns import Columns
from rich.console import Console
from rich.live import Live

from velha_gui.play import wording
from velha_gui.play.drawing.theme import Theme
from velha_gui.play.judging import Judgement, judge, losing_move, prospects
from velha_gui.play.language import _
from velha_gui.play.sitting import Sitting
from velha_protocol import Color, Engine, Score

_MISTAKES_TOLD = 3


def show(console: Console, theme: Theme, sitting: Sitting, coach: Engine) -> None:
    """Have the coach go through the game, and print what it found."""
    judgements = _judge_with_progress(console, sitting, coach)
    if not judgements:
        console.print(_("No move was played, so there is nothing to review."))
        return
    fatal = losing_move(judgements, sitting.winner.other) if sitting.winner else None
    first, second = (wording.side(sitting, color) for color in Color)
    legend = _("The score after each move: + favours {first}, - favours {second}.")
    console.print("\n" + legend.format(first=first, second=second))
    turns = (list(turn) for _number, turn in groupby(judgements, lambda move: move.number))
    rows = [_turn(sitting, turn, fatal) for turn in turns]
    console.print(Columns(rows, column_first=True, padding=(0, 3)))
    console.print("".join(_bar(theme, _for_white(judgement)) for judgement in judgements))
    for line in _lessons(sitting, judgements, fatal):
        console.print(line)


def _judge_with_progress(console: Console, sitting: Sitting, coach: Engine) -> list[Judgement]:
    judgements: list[Judgement] = []
    total = len(sitting.position.moves) - sitting.opening

    def progress() -> str:
        return _("Reviewing: {done} of {total} moves").format(done=len(judgements), total=total)

    with Live(console=console, get_renderable=progress, transient=True):
        for judgement in judge(coach, sitting.position, sitting.opening):
            judgements.insert(0, judgement)
    return judgements


def _turn(sitting: Sitting, turn: Sequence[Judgement], fatal: Judgement | None) -> str:
    """A line of the score sheet: White's move and Black's."""
    entries = dict.fromkeys(Color, "")
    for judgement in turn:
        sign = "??" if judgement is fatal else "?" if judgement.is_mistake else ""
        move = wording.move(sitting.position.game, judgement.move) + sign
        entries[judgement.mover] = f"{move:<7}{_brief(_for_white(judgement)):>6}"
    return f"{turn[0].number:>2}. {entries[Color.WHITE]:<13}  {entries[Color.BLACK]}"


def _for_white(judgement: Judgement) -> Score:
    return judgement.score if judgement.mover is Color.WHITE else -judgement.score


def _brief(score: Score) -> str:
    proofs = {"win": "+" + _("win"), "loss": "-" + _("win"), "draw": _("draw")}
    return proofs[score.outcome] if score.outcome else f"{score.value:+d}"


def _bar(theme: Theme, score: Score) -> str:
    return theme.bars[round((prospects(score) + 1) / 2 * (len(theme.bars) - 1))]


def _lessons(
    sitting: Sitting, judgements: Sequence[Judgement], fatal: Judgement | None
) -> Iterator[str]:
    """The worst few mistakes, in the order of play, and last the move that lost."""
    mistakes = [each for each in judgements if each.is_mistake and each is not fatal]
    worst = sorted(mistakes, key=lambda mistake: mistake.cost)[-_MISTAKES_TOLD:]
    for mistake in sorted(worst, key=judgements.index):
        yield _lesson(sitting, mistake, _("A mistake at move {number}: {side} played {move}."))
    if fatal and fatal.score.outcome == "loss":
        yield _lesson(sitting, fatal, _("Move {number} lost the game: {side} played {move}."))
    elif fatal:
        yield _lesson(sitting, fatal, _("Move {number} cost the most: {side} played {move}."))
    elif sitting.winner:
        yield _("The review finds no move that lost the game.")
    elif not mistakes:
        yield _("The review finds no mistakes.")


def _lesson(sitting: Sitting, judgement: Judgement, opening: str) -> str:
    game = sitting.position.game
    played = opening.format(
        number=judgement.number,
        side=wording.side(sitting, judgement.mover),
        move=wording.move(game, judgement.move),
    )
    better = _("Better was {move}: {score}.").format(
        move=wording.move(game, judgement.rival or judgement.move),
        score=wording.score(judgement.best_score),
    )
    return f"{played} {better}"
