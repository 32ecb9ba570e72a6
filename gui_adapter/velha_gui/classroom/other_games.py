"""Finding out that a class has written another game than the one that `enter` was told."""

import re
from collections import Counter

from msgspec.structs import replace

from velha_gui.authoring.check.findings import Findings
from velha_gui.classroom.submissions.rejection import Rejection
from velha_gui.classroom.submissions.sources import sources_in
from velha_gui.classroom.tryout import Tryout, TryoutResult, left_out
from velha_gui.language import N_, Phrase
from velha_protocol import Game

_SIGNS = {
    Game.parse("classic"): re.compile(r"\b[39]\b"),
    Game.parse("connect4"): re.compile(r"\b(6|7|42)\b"),
}
"""The numbers that a program for each game is likely to hold. They only order the trials."""
_OTHER_GAME = N_("It plays another game, for which `enter` needs --game {game}.")
_ENOUGH = 2


def try_any_game(tryout: Tryout) -> TryoutResult:
    """A program that runs, but does not play the class's game, is tried at the usual others."""
    result = tryout.run()
    if not result.findings.left_out or "command" not in result.table:
        return result
    text = "\n".join(each.text for each in sources_in(tryout.folder))
    signs = Counter({game: len(sign.findall(text)) for game, sign in _SIGNS.items()})
    for game, _ in (+signs).most_common():
        if game in tryout.settings.boards:
            continue
        settings = replace(tryout.settings, n=(), game=(game,))
        found = tryout._replace(settings=settings, steering_seconds=0).run()
        # Another program of the submission, such as an earlier exercise, proves nothing.
        is_same = all(
            found.table.get(key) == result.table.get(key) for key in ("workdir", "command")
        )
        if is_same and not found.findings.left_out:
            why = Rejection(_OTHER_GAME, game=str(game).removeprefix("game="))
            return result._replace(findings=left_out(tryout.name, tryout.id, why))
    return result


class OtherGames:
    """Counts the programs that play the class's game, and those that play each other game."""

    def __init__(self, game: Game) -> None:
        self._game, self._entered, self._others = game, 0, Counter[str]()
        self._tried = self._fit = 0

    def add(self, findings: Findings) -> bool:
        """Whether it is now clear that the class has the wrong game."""
        self._tried += bool(findings.command or findings.evidence)
        if not (why := findings.left_out):
            self._entered += 1
            self._fit += not findings.faults
        elif why.message == _OTHER_GAME:
            self._others[str(why.fields["game"])] += 1
        return not self._entered and max(self._others.values(), default=0) >= _ENOUGH

    def advice(self) -> list[Phrase]:
        fields = {"board": str(self._game)}
        for game, count in self._others.most_common(1):
            if count > self._fit:
                message = N_(
                    "These programs do not play {board}. Run the same command with --game {game}."
                )
                return [Phrase(message, fields | {"game": game})]
        if self._tried > 1 and not self._fit:
            message = N_(
                "No program plays {board} without a fault. For another game, give --game or --n."
            )
            return [Phrase(message, fields)]
        return []
