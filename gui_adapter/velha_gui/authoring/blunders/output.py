"""Blunders grouped by their reasons: as a summary, and as a table that `suite` reads."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from velha_gui.authoring.blunders.finding import Blunder
from velha_gui.coach.themes import TITLES
from velha_gui.game.wording import Wording
from velha_gui.language import ENGLISH
from velha_protocol.rules import format_moves

_COLUMNS = "game moves outcome keeping good bad played theme reason game_number".split()  # noqa: SIM905
_OTHER = "other"


class _Pegs(Wording):
    """An engine names a move as a peg, in tic-tac-toe too."""

    @property
    def is_classic(self) -> bool:
        return False


def by_theme(blunders: Iterable[Blunder]) -> dict[str, list[Blunder]]:
    """The largest group first. The same move in the same position counts once."""
    groups, seen = defaultdict(list), set()
    for blunder in blunders:
        key = blunder.position.key(), blunder.judgement.played.move
        if key not in seen:
            seen.add(key)
            groups[str(blunder.reason.theme or _OTHER)].append(blunder)
    return dict(sorted(groups.items(), key=lambda group: -len(group[1])))


def summary(groups: dict[str, list[Blunder]]) -> Iterator[str]:
    """Each group's size, and the blunder that is quickest to see through."""
    for blunders in groups.values():
        theme = blunders[0].reason.theme
        wins = sum(each.judgement.threw_away == "win" for each in blunders)
        title = TITLES[theme] if theme else "Other"
        yield f"{title}: {len(blunders)} (wins {wins}, draws {len(blunders) - wins})"
        example = min(blunders, key=lambda each: len(each.reason.play))
        words, judged = _Pegs.of(example.position, ENGLISH), example.judgement
        move = words.numbered(len(example.position.beads), [judged.played.move])
        yield f"  Game {example.game_number}, {move}: {example.reason.text(words)}"


def table(groups: dict[str, list[Blunder]]) -> Iterator[str]:
    yield "\t".join(_COLUMNS) + "\n"
    for theme, blunders in groups.items():
        for blunder in blunders:
            number, position, judgement, reason, good, bad = blunder
            answers = (good, [], []) if blunder.is_complete else ([], good, bad)
            cells = (
                position.game,
                format_moves(position.moves),
                judgement.threw_away,
                *map(format_moves, answers),
                judgement.played.move,
                theme,
                reason.text(_Pegs.of(position, ENGLISH)),
                number,
            )
            yield "\t".join(map(str, cells)) + "\n"
