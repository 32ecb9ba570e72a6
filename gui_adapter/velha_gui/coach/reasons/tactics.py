"""Reasons that lie in forced play: a win at once, two threats, or a run of threats."""

from velha_gui.coach.reasons.attack import Attack
from velha_gui.coach.reasons.reason import Reason, says
from velha_gui.coach.themes import Theme, theme_of_forcing_win, winning_threat
from velha_gui.coach.threats import is_forcing_win
from velha_gui.language import N_
from velha_protocol import Move, Position
from velha_protocol.rules import after, winning_moves

_FORCING_WINS = {
    Theme.TWO_THREATS: (
        N_("It missed {move}, which makes two threats: one block cannot stop both."),
        N_("It allows {move}, which makes two threats: one block cannot stop both."),
    ),
    Theme.STACKED: (
        N_("It missed {move}, which forces a block just under the threat on {cell}."),
        N_("It allows {move}, which forces a block just under the threat on {cell}."),
    ),
    Theme.RUNS: (
        N_("It missed a run of threats that starts with {move} and wins on {cell}."),
        N_("It allows a run of threats that starts with {move} and wins on {cell}."),
    ),
}


def missed_win(position: Position, move: Move) -> Reason | None:
    """A reason if the move misses a win in one."""
    if not (wins := winning_moves(position, position.turn)) or move in wins:
        return None
    return _ending(position, Theme.LINES, N_("It missed a win at once, on {cell}."), wins[0])


def allowed_win(position: Position, move: Move) -> Reason | None:
    """A reason if the move allows a win in one."""
    wins = winning_moves(after(position, move), position.turn.other)
    if unblocked := [win for win in wins if win != move]:
        message = N_("It did not block the threat on {cell}.")
        return _ending(position, Theme.BLOCKING, message, move, unblocked[0])
    message = N_("It went under the threat on {cell}, and so opened it.")
    return _ending(position, Theme.FLOATING, message, move, move) if wins else None


def forcing_win(attack: Attack) -> Reason | None:
    """A reason if the attacker wins, and the defender only ever has a threat to block."""
    position, play = (
        after(attack.position, *attack.play[: attack.start]),
        attack.play[attack.start :],
    )
    if not is_forcing_win(position, play):
        return None
    theme, threat = theme_of_forcing_win(position, play), winning_threat(position, play)
    sentence = says(attack.wording(*_FORCING_WINS[theme]), move=play[0], cell=threat.cell)
    return Reason(theme, (sentence,), attack.play, threat)


def _ending(position: Position, theme: Theme, message: str, *play: Move) -> Reason:
    threat = winning_threat(position, play)
    return Reason(theme, (says(message, cell=threat.cell),), play, threat)
