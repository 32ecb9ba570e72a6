"""Reasons that lie in a floating threat: who gets it, on which level, and who then runs out."""

from collections.abc import Iterator
from typing import NamedTuple

from velha_gui.coach.counting import count_safe_moves, favoured_side
from velha_gui.coach.reasons.attack import Attack
from velha_gui.coach.reasons.reason import Reason, Sentence, says
from velha_gui.coach.themes import Theme, theme_of_level, undercut_by, winning_threat
from velha_gui.coach.threats import Threat, all_threats, ends_in_zugzwang, floating_threats_made
from velha_gui.language import N_
from velha_protocol import Move, Position
from velha_protocol.rules import after

_AT_ONCE = (
    N_("It missed {move}, which gives {side} a floating threat on {cell}."),
    N_("It allows {move}, which gives {side} a floating threat on {cell}."),
)
_LATER = (
    N_("It missed {move}: in the expected play, {side} then gets a floating threat on {cell}."),
    N_("In the expected play, it lets {side} make a floating threat on {cell}."),
)
_ZUGZWANG = (
    N_("It missed {move}: in the expected play, a bead then has to go under the threat on {cell}."),
    N_("It leaves too few safe moves: in the end a bead has to go under the threat on {cell}."),
)
_LEVELS = (
    N_("Level {level} is even, and favours {side}."),
    N_("Level {level} is odd, and favours {side}."),
)

# How much each fact says for a threat as the one that explains a mistake.
_DECIDES, _UNDERCUTS, _IS_CONNECTED, _WINS_THE_COUNT, _HAS_A_GOOD_LEVEL = 5, 2, 2, 2, 2
_EACH_PLY = -0.3


class Candidate(NamedTuple):
    weight: float
    reason: Reason


def threat_given_up(position: Position, play: tuple[Move, ...]) -> Reason | None:
    """A reason if the first move of `play` goes just under the mover's own threat."""
    x, y, z = position.landing(play[0])
    for threat in all_threats(position):
        if threat[:2] == (position.turn, (x, y, z + 1)):
            given_up = N_("It gave up the threat on {cell}, which can now be blocked.")
            theme = theme_of_level(position.game, threat)
            level = [] if theme is Theme.FLOATING else [_level(position, threat)]
            return Reason(theme, (says(given_up, cell=threat.cell), *level), play[:2], threat)
    return None


def floating_threats(attack: Attack) -> Iterator[Candidate]:
    """The attacker's threats that win in its play, or that it does not get after the other move."""
    position, play = attack.position, attack.play
    decisive = winning_threat(position, play) if attack.wins else None
    anyway = {threat[:2] for _, threat in floating_threats_made(position, attack.other_play)}
    for plies, threat in floating_threats_made(position, play):
        decides = decisive is not None and threat[:2] == decisive[:2]
        if threat.side is attack.side and (decides or threat[:2] not in anyway):
            yield _made(attack, plies, threat, decides)
    if decisive and decisive in all_threats(position) and ends_in_zugzwang(position, play):
        outcome = says(attack.wording(*_ZUGZWANG), move=play[0], cell=decisive.cell)
        count = count_safe_moves(after(position, play[0]))
        count = count if count and count.result is attack.side else None
        sentences = outcome, _level(position, decisive)
        reason = Reason(Theme.COUNTING, sentences, play, decisive, count, play[0])
        yield Candidate(_DECIDES, reason)


def _made(attack: Attack, plies: int, threat: Threat, decides: bool) -> Candidate:
    position, play, side = attack.position, attack.play, attack.side
    then = after(position, *play[:plies])
    theme, weight = theme_of_level(position.game, threat), plies * _EACH_PLY + decides * _DECIDES
    weight += (theme is not Theme.FLOATING) * _HAS_A_GOOD_LEVEL
    message = attack.wording(*(_AT_ONCE if plies == attack.start + 1 else _LATER))
    sentences = [says(message, move=play[attack.start], side=side, cell=threat.cell)]
    if connection := _connection(attack, threat):
        sentences.append(connection)
        weight += _IS_CONNECTED
    if upper := undercut_by(threat, then, side.other):
        sentences.append(says(N_("That undercuts the threat on {cell}."), cell=upper.cell))
        theme, weight = Theme.UNDERCUTTING, weight + _UNDERCUTS
    sentences.append(_level(position, threat))
    count, earlier = count_safe_moves(then), count_safe_moves(after(position, *play[: plies - 1]))
    saves_the_count = count and earlier and (earlier.result, count.result) == (side.other, "draw")
    if count and (count.result is side or saves_the_count):
        weight += _WINS_THE_COUNT
    else:
        count = None
    shown = play if decides else play[:plies]
    return Candidate(weight, Reason(theme, tuple(sentences), shown, threat, count))


def _connection(attack: Attack, threat: Threat) -> Sentence | None:
    """How the mistake itself helps the opponent's line."""
    position, (x, y, level) = attack.position, attack.position.landing(attack.play[0])
    if not attack.is_allowed:
        return None
    for better in attack.other_play[:1]:
        if position.landing(better) in threat.line:
            message = N_("{side} could have blocked that line with {move}.")
            return says(message, side=position.turn, move=better)
    if (above := (x, y, level + 1)) in threat.line and above != threat.cell:
        return says(N_("It opened {cell} for that line."), cell=above)
    return None


def _level(position: Position, threat: Threat) -> Sentence:
    side, level = threat.side, threat.level
    if favoured_side(position.game, level) is side:
        return says(_LEVELS[level % 2], level=level, side=side)
    message = N_(
        "Level {level} does not favour {side}, but the threat keeps {other} off the cell under it."
    )
    return says(message, level=level, side=side, other=side.other)
