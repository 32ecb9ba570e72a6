"""The game put into words."""

from velha_gui.play.language import _
from velha_gui.play.levels import Strength
from velha_gui.play.sitting import Sitting
from velha_protocol import Color, Game, Info, Move, Score
from velha_protocol.rules import CLASSIC, Line, pegs, winning_cells


def move(game: Game, peg: Move) -> str:
    """A move as the player would type it."""
    return str(pegs(game).index(peg) + 1) if game == CLASSIC else str(peg)


def color(side: Color) -> str:
    """A colour's name."""
    return _("White") if side is Color.WHITE else _("Black")


def classic_symbols(sitting: Sitting) -> dict[Color, str]:
    """The person is X whoever starts, and the other side is a zero."""
    crosses = next(iter(sitting.people), Color.WHITE)
    return {crosses: "X", crosses.other: "0"}


def side(sitting: Sitting, who: Color) -> str:
    """What a side is called in this game."""
    return classic_symbols(sitting)[who] if sitting.position.game == CLASSIC else color(who)


def strength(asked: Strength) -> str:
    """A level's name, or else the strategy and limit."""
    if asked.level:
        return _(asked.level)
    if asked.strategy not in (None, "search"):
        return str(asked.strategy)
    if asked == Strength(strategy=asked.strategy, depth=asked.depth):
        return _("depth {depth}").format(depth=asked.depth)
    return str(asked.limit)


def move_question(sitting: Sitting) -> str:
    """The prompt for a person's move."""
    form = "(1-9)" if sitting.position.game == CLASSIC else "(x,y)"
    if len(sitting.people) == 1:
        return _("Your move {form}:").format(form=form)
    return _("{side} to move {form}:").format(side=side(sitting, sitting.position.turn), form=form)


def last_move(sitting: Sitting) -> str:
    """Who made the last move, and where."""
    position = sitting.position
    mover, peg = position.turn.other, move(position.game, position.moves[-1])
    if sitting.people == [mover.other]:
        return _("Computer plays {move}").format(move=peg)
    return _("{side} plays {move}").format(side=side(sitting, mover), move=peg)


def verdict(sitting: Sitting) -> list[str]:
    """How the game ended."""
    winner, game = sitting.winner, sitting.position.game
    if winner is None:
        return [_("It is a draw: the board is full.")]
    if sitting.people == [winner]:
        result = _("You ({side}) win!")
    elif sitting.people == [winner.other]:
        result = _("The computer ({side}) wins.")
    else:
        result = _("{side} wins!")
    result = result.format(side=side(sitting, winner))
    if line := sitting.position.winning_line:
        return [result, _winning_line(game, line)]
    how = _("{side} resigned.") if sitting.reason == "resigned" else _("{side} forfeited: {reason}")
    return [how.format(side=side(sitting, winner.other), reason=sitting.reason), result]


def _winning_line(game: Game, line: Line) -> str:
    """The cells, written so that no program takes one for a move."""
    if game == CLASSIC:
        numbers = sorted(move(game, Move(x, y)) for x, y, _level in line)
        return _("Winning line: cells {cells}").format(cells=", ".join(numbers))
    cells = " ".join(f"[{x} {y} {level}]" for x, y, level in line)
    return _("Winning line, as [x y level]: {cells}").format(cells=cells)


def thinking(sitting: Sitting) -> str:
    """The line for a long search, with a place for its `{progress}`."""
    return _("Thinking: {progress}. Ctrl-C to move now.") if sitting.people else "{progress}"


def score(value: Score) -> str:
    """What a move is worth to the side that makes it."""
    if value.kind == "mate":
        message = _("wins in {moves}") if value.value > 0 else _("loses in {moves}")
        return message.format(moves=abs(value.value))
    proofs = {"win": _("wins"), "loss": _("loses"), "draw": _("draws")}
    return proofs.get(value.kind, f"{value.value:+d}")


def effort(info: Info, seconds: float) -> str:
    """How far a search has got."""
    nodes = f"{info.nodes:_}".replace("_", " ")
    message = _("depth {depth}, {nodes} positions, {seconds:.0f} s")
    return message.format(depth=info.depth, nodes=nodes, seconds=seconds)


def threats(sitting: Sitting) -> list[str]:
    """The cells on which each side would win: those open to the next bead, and those above."""
    position, game = sitting.position, sitting.position.game
    lines = []
    for who in Color:
        places = []
        for x, y, level in winning_cells(position, who):
            peg = Move(x, y)
            is_open = position.landing(peg) == (x, y, level)
            when = _("{move} now") if is_open else _("{move} on level {level}")
            places.append(when.format(move=move(game, peg), level=level))
        if places:
            message = _("{side} would win at: {places}")
            lines.append(message.format(side=side(sitting, who), places=", ".join(places)))
    return lines or [_("Nobody has a threat.")]
