"""Finding an entrant's blunders. Only what the solver proves counts."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from velha_gui.coach.judge import Judge
from velha_gui.coach.reasons.finding import explain
from velha_gui.coach.reasons.reason import Reason
from velha_gui.coach.review.judgement import Judgement
from velha_gui.errors import InputError
from velha_gui.results.played_game import PlayedGame
from velha_protocol import Color, Move, Position, Record
from velha_protocol.text import printable, quoted


class OwnGame(NamedTuple):
    """A game of the entrant's, and the side that it played."""

    number: int
    game: PlayedGame
    side: Color


class Blunder(NamedTuple):
    game_number: int
    position: Position
    judgement: Judgement
    reason: Reason
    good: list[Move]
    bad: list[Move]
    """The moves that are proved to keep the result, and those that are proved not to."""

    @property
    def is_complete(self) -> bool:
        return len(self.good + self.bad) == len(self.position.legal_moves())


def games_of(name: str, records: Iterable[Record]) -> list[OwnGame]:
    """The name is matched in any letter case, unless two entrants differ only in that."""
    games = list(map(PlayedGame, records))
    names = list(dict.fromkeys(player for game in games for player in game.players))
    alike = [name] if name in names else [n for n in names if n.casefold() == name.casefold()]
    if len(alike) != 1:
        raise InputError(
            f"no entrant is called {quoted(name)}: {printable(', '.join(names))} played"
        )
    return [
        OwnGame(game.number("id") or index, game, list(Color)[game.players.index(alike[0])])
        for index, game in enumerate(games, 1)
        if alike[0] in game.players
    ]


def blunders_in(judge: Judge, own: OwnGame) -> list[Blunder]:
    """In the order of play. The judge works from the end, so that its proofs help each other."""
    position, found = own.game.record.position(), list[Blunder]()
    judge.begin(position)
    while len(position.moves) > (own.game.number("opening") or 0):
        move = position.pop()
        if position.turn is own.side:
            found += _blunder(judge, own.number, position.copy(), move)
    return found[::-1]


def _blunder(judge: Judge, number: int, position: Position, move: Move) -> Iterator[Blunder]:
    others = [other for other in position.legal_moves() if other != move]
    played = judge.solve(position, [move]) if others else None
    if not played or played.score.outcome == "win":
        return
    judgement = Judgement.of(position, played, judge.solve(position, others))
    if outcome := judgement.threw_away:
        proved = {each.move: each.score.outcome for each in (played, judgement.better)}
        for other in others:
            if other not in proved and (choice := judge.solve(position, [other])):
                proved[other] = choice.score.outcome
        good = sorted(move for move in proved if proved[move] == outcome)
        bad = sorted(proved.keys() - good)
        reason = explain(judge, position, played, judgement.better)
        yield Blunder(number, position, judgement, reason, good, bad)
