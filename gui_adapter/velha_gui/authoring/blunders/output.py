"""Blunders grouped by their reasons: as a summary, and as a table that `suite` reads."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from velha_gui.authoring.blunders.finding import Blunder
from velha_gui.coach.themes import TITLES
from velha_gui.game.wording import Wording
from velha_gui.language import ENGLISH
from velha_protocol.rules import format_moves

_COLUMNS = "game moves outcome keeping plies fastest played theme reason game_number".split()  # noqa: SIM905
_OTHER = "other"


def by_theme(blunders: Iterable[Blunder]) -> dict[str, list[Blunder]]:
    """The largest group first. The same move in the same position counts once."""
    groups, seen = defaultdict(list), set()
    for blunder in blunders:
        key = blunder.position.game, blunder.position.key(), blunder.judgement.played.move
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
        words, judged = Wording.of(example.position, ENGLISH), example.judgement
        move = words.numbered(len(example.position.beads), [judged.played.move])
        yield f"  Game {example.game_number}, {move}: {example.reason.text(words)}"


def table(groups: dict[str, list[Blunder]]) -> Iterator[str]:
    yield "\t".join(_COLUMNS) + "\n"
    for theme, blunders in groups.items():
        for number, position, judgement, reason, keeping, fastest in blunders:
            cells = (
                position.game,
                format_moves(position.moves),
                judgement.threw_away,
                format_moves(keeping),
                2 * fastest[0].score.value - 1 if fastest else "",
                format_moves(each.move for each in fastest),
                judgement.played.move,
                theme,
                reason.text(Wording.of(position, ENGLISH)),
                number,
            )
            yield "\t".join(map(str, cells)) + "\n"
