"""Sentences about a game: its last move, its threats, its result, and what to play next."""

from velha_gui.game.wording import Wording
from velha_gui.language import N_
from velha_protocol import Color, Move
from velha_protocol.rules import Line, winning_cells

_FORFEITS = {
    "illegal": N_("an illegal move"),
    "time": N_("out of time"),
    "crash": N_("a crash"),
    "protocol": N_("an unreadable answer"),
}


def last_move(words: Wording) -> str:
    position = words.state.position
    mover, move = position.turn.other, words.move(position.moves[-1])
    if words.state.people == [mover.other]:
        return words.tr("Computer plays {move}", move=move)
    return words.tr("{side} plays {move}", side=words.side(mover), move=move)


def threats(words: Wording) -> list[str]:
    """For each side, the empty cells that would complete one of its lines."""
    position, tr = words.state.position, words.tr
    sentences = []
    for color in Color:
        places = []
        for x, y, level in winning_cells(position, color):
            is_playable = position.landing(Move(x, y)) == (x, y, level)
            place = tr("{move} now") if is_playable else tr("{move} on level {level}")
            places.append(place.format(move=words.move(Move(x, y)), level=level))
        if places:
            message = tr("{side} would win at: {places}")
            sentences.append(message.format(side=words.side(color), places=", ".join(places)))
    return sentences or [tr("Nobody has a threat.")]


def result(words: Wording) -> list[str]:
    """Who won a finished game, and how."""
    state, tr = words.state, words.tr
    if (winner := state.winner) is None:
        return [tr("It is a draw: the board is full.")]
    if state.people == [winner]:
        who = tr("You ({side}) win!", side=words.side(winner))
    elif state.people == [winner.other]:
        who = tr("The computer ({side}) wins.", side=words.side(winner))
    else:
        who = tr("{side} wins!", side=words.side(winner))
    if line := state.position.winning_line:
        return [who, _winning_line(words, line)]
    how = tr("{side} resigned.") if state.reason == "resigned" else tr("{side} forfeited: {reason}")
    reason = tr(_FORFEITS.get(state.reason, state.reason))
    return [how.format(side=words.side(winner.other), reason=reason), who]


def _winning_line(words: Wording, line: Line) -> str:
    """The cells are not written as `(x,y)`, because a program would read that as a move."""
    if words.is_classic:
        numbers = sorted(words.move(Move(x, y)) for x, y, _ in line)
        return words.tr("Winning line: cells {cells}", cells=", ".join(numbers))
    cells = " ".join(f"[{x} {y} {level}]" for x, y, level in line)
    return words.tr("Winning line, as [x y level]: {cells}", cells=cells)


def next_skill(words: Wording) -> str:
    """Which skill to try after a finished game against a skill; "" for any other game."""
    opponent, skill = words.state.opponent, words.state.next_skill
    if not (opponent and skill):
        return ""
    if skill == opponent.strength.skill:
        return words.tr("Next, try skill {skill} again.", skill=skill)
    return words.tr("Next, try skill {skill}.", skill=skill)
