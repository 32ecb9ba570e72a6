"""The ideas of the game. Each has a lesson, and names a kind of mistake and a kind of puzzle."""

from collections.abc import Sequence
from enum import StrEnum

from velha_gui.coach.counting import favoured_side
from velha_gui.coach.threats import (
    Threat,
    all_threats,
    ends_in_stacked_threats,
    ends_in_zugzwang,
    floating_threats_made,
    is_forcing_win,
    threat_on,
)
from velha_gui.language import N_
from velha_protocol import Color, Game, Move, Position
from velha_protocol.rules import after


class Theme(StrEnum):
    LINES = "lines"
    BLOCKING = "blocking"
    TWO_THREATS = "two-threats"
    FLOATING = "floating"
    STACKED = "stacked"
    RUNS = "runs"
    ODD = "odd"
    EVEN = "even"
    UNDERCUTTING = "undercutting"
    COUNTING = "counting"
    CORNERS = "corners"


PUZZLE_THEMES = [str(t) for t in Theme if t not in (Theme.LINES, Theme.BLOCKING, Theme.CORNERS)]
MISTAKES = "mistakes"
"""In place of a theme, it asks for the mistakes of the player's own games."""

TITLES = {
    Theme.LINES: N_("Kinds of line"),
    Theme.BLOCKING: N_("Blocking"),
    Theme.TWO_THREATS: N_("Two threats at once"),
    Theme.FLOATING: N_("Floating threats"),
    Theme.STACKED: N_("Stacked threats"),
    Theme.RUNS: N_("Runs of threats"),
    Theme.ODD: N_("Odd levels"),
    Theme.EVEN: N_("Even levels"),
    Theme.UNDERCUTTING: N_("Undercutting"),
    Theme.COUNTING: N_("Counting safe moves"),
    Theme.CORNERS: N_("The corner opening"),
}


def theme_of_level(game: Game, threat: Threat) -> Theme:
    """For a floating threat. Only on its own side's level does it win by that level."""
    if favoured_side(game, threat.level) is not threat.side:
        return Theme.FLOATING
    return Theme.ODD if threat.level % 2 else Theme.EVEN


def theme_of_forcing_win(position: Position, play: Sequence[Move]) -> Theme:
    if len(play) > 3:
        return Theme.RUNS
    return Theme.STACKED if ends_in_stacked_threats(position, play) else Theme.TWO_THREATS


def winning_threat(position: Position, play: Sequence[Move]) -> Threat:
    """The threat that is taken at the end of a variation that wins."""
    last_turn = after(position, *play[:-1])
    return threat_on(last_turn, play[-1], last_turn.turn)


def themes_of_win(position: Position, play: Sequence[Move]) -> set[Theme]:
    """The ideas by which the side to move wins in `play`."""
    if len(play) < 3:
        return {Theme.LINES}
    side, themes = position.turn, set[Theme]()
    if is_forcing_win(position, play):
        themes.add(theme_of_forcing_win(position, play))
    if ends_in_stacked_threats(position, play):
        themes.add(Theme.STACKED)
    elif ends_in_zugzwang(position, play):
        themes |= {Theme.COUNTING, theme_of_level(position.game, winning_threat(position, play))}
    else:
        themes.add(Theme.TWO_THREATS)
    for _, threat in floating_threats_made(position, play[:1]):
        themes.add(Theme.FLOATING)
        if undercut_by(threat, position, side.other):
            themes.add(Theme.UNDERCUTTING)
    return themes


def undercut_by(threat: Threat, position: Position, side: Color) -> Threat | None:
    """The lowest of a side's threats that `threat` lies under."""
    above = (each for each in all_threats(position) if each.side is side and threat.is_under(each))
    return next(above, None)
