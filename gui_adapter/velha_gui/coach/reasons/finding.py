"""Choosing the reason for a mistake.

The judge only supplies two variations: one after the move, and one after the better move. Every
statement about them comes from the plain rules.
"""

from collections.abc import Iterator
from itertools import chain

from velha_gui.coach.judge import Choice, Judge
from velha_gui.coach.reasons.attack import Attack
from velha_gui.coach.reasons.floating import Candidate, floating_threats, threat_given_up
from velha_gui.coach.reasons.reason import Reason, says
from velha_gui.coach.reasons.tactics import allowed_win, forcing_win, missed_win
from velha_gui.coach.scores import EVEN
from velha_gui.coach.themes import Theme, winning_threat
from velha_gui.coach.threats import ends_in_stacked_threats, ends_in_zugzwang
from velha_gui.language import N_
from velha_protocol import Move, Position
from velha_protocol.rules import Cell, after, lines_through

_SHORT_PLAY = 10
"""A win within this many plies explains more than any floating threat."""
_PLIES_SHOWN = 8
_OPENING_PLIES, _CORNER_WEIGHT = 8, 4
_ATTACKS = {
    Theme.TWO_THREATS: (
        N_("It missed {move}, an attack that ends in two threats at once, and wins on {cell}."),
        N_("It allows {move}, an attack that ends in two threats at once, and wins on {cell}."),
    ),
    Theme.STACKED: (
        N_("It missed {move}, an attack that ends in stacked threats, and wins on {cell}."),
        N_("It allows {move}, an attack that ends in stacked threats, and wins on {cell}."),
    ),
}


def explain(judge: Judge, position: Position, played: Choice, better: Choice) -> Reason:
    """The simplest reason that is true. `position` is the one before the mistake."""
    if reason := missed_win(position, played.move) or allowed_win(position, played.move):
        return reason
    actual, improved = (judge.expected_play(position, choice) for choice in (played, better))
    attacks = [Attack(position, True, actual, improved), Attack(position, False, improved, actual)]
    reasons = chain(_reasons(attacks), _without_a_threat(position, actual, improved))
    return next(filter(None, reasons))


def refutation(judge: Judge, position: Position, wrong: Choice) -> Reason | None:
    """How the opponent answers a wrong move. It does not name the right one."""
    if after(position, wrong.move).is_over:
        return None
    if reason := allowed_win(position, wrong.move):
        return reason
    play = judge.expected_play(position, wrong)
    reply = only_the_reply(play)
    if wrong.score.outcome == "loss" or (not wrong.score.outcome and wrong.score < EVEN):
        return next(filter(None, _reasons([Attack(position, True, play, ())])), reply)
    return threat_given_up(position, play) or reply


def only_the_reply(play: tuple[Move, ...]) -> Reason:
    return Reason(None, (says(N_("The reply is {move}."), move=play[1]),), play)


def _reasons(attacks: list[Attack]) -> Iterator[Reason | None]:
    """Every reason that is true, the most useful first. The first attack is the allowed one."""
    position, actual, improved = attacks[0].position, attacks[0].play, attacks[0].other_play
    yield from map(forcing_win, attacks)
    yield threat_given_up(position, actual)
    yield from (_winning_attack(each) for each in attacks if len(each.play) <= _SHORT_PLAY)
    candidates = [candidate for attack in attacks for candidate in floating_threats(attack)]
    if improved:
        candidates += _corner_missed(position, actual[0], improved[0])
    yield from (each.reason for each in sorted(candidates, key=lambda each: -each.weight))
    yield from map(_winning_attack, attacks)


def _corner_missed(position: Position, move: Move, better: Move) -> Iterator[Candidate]:
    """In the opening, the threats are too far away to say as much as a cell's number of lines."""
    cells = position.landing(better), position.landing(move)
    most, fewer = (len(lines_through(position.game, cell)) for cell in cells)
    if most > fewer and len(position.beads) < _OPENING_PLIES:
        message = N_("It missed {cell}, which lies on {most} lines. Its own cell lies on {fewer}.")
        sentence = says(message, cell=cells[0], most=most, fewer=fewer)
        yield Candidate(_CORNER_WEIGHT, Reason(Theme.CORNERS, (sentence,), (better,)))


def _winning_attack(attack: Attack) -> Reason | None:
    position, play = attack.position, attack.play
    if not attack.wins or ends_in_zugzwang(position, play):
        return None
    theme = Theme.STACKED if ends_in_stacked_threats(position, play) else Theme.TWO_THREATS
    threat = winning_threat(position, play)
    sentence = says(attack.wording(*_ATTACKS[theme]), move=play[attack.start], cell=threat.cell)
    return Reason(theme, (sentence,), play, threat)


def _without_a_threat(
    position: Position, actual: tuple[Move, ...], improved: tuple[Move, ...]
) -> Iterator[Reason]:
    cell, better = position.landing(actual[0]), position.landing(improved[0])
    if actual[1:2] == actual[:1]:
        above = after(position, actual[0]).landing(actual[0])
        on_top = says(N_("It lets the opponent play on top of it, on {cell}."), cell=above)
        yield Reason(None, (on_top,), actual[:2])
    if _open_lines(position, better) > _open_lines(position, cell):
        missed = says(N_("It missed {cell}, which lies on more open lines."), cell=better)
        yield Reason(None, (missed,), improved[:1])
    last = says(N_("No one threat explains it: look at the expected play."))
    yield Reason(None, (last,), actual[:_PLIES_SHOWN])


def _open_lines(position: Position, cell: Cell) -> int:
    """How many lines through a cell hold beads of only one colour."""
    colors = ({*map(position.beads.get, line)} for line in lines_through(position.game, cell))
    return sum(len(found - {None}) == 1 for found in colors)
