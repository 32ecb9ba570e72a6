"""When the games of a trial are evidence enough, and the dialect that follows from them."""

import dataclasses
from collections import deque
from collections.abc import Mapping, Sequence
from contextlib import closing
from itertools import permutations, zip_longest

from msgspec.structs import replace

from velha_gui.console.dialect import Dialect
from velha_gui.console.discovery import games
from velha_gui.console.discovery.reading.hypotheses import Hypotheses
from velha_gui.console.discovery.reading.hypothesis import Hypothesis
from velha_gui.console.discovery.run import ProgramOnTrial, Run
from velha_gui.console.discovery.setups.answer import Setup
from velha_gui.console.drawing import Drawing
from velha_protocol import Color, Game, Move
from velha_protocol.rules import MAX_SIZE, pegs

_MOST_PEGS = 25
"""On a larger board, the games need to touch only this many."""
_FEWEST_MOVES = 10


@dataclasses.dataclass(eq=False)
class Start:
    """One way to start a game. Its setup is corrected as the trial goes on."""

    setup: Setup

    def colors(self, hypothesis: Hypothesis) -> list[Color]:
        return [color for color in Color if (self, color) in hypothesis.colors]


def colors_of(starts: Sequence[Start], hypothesis: Hypothesis) -> set[Color]:
    return {color for start in starts for color in start.colors(hypothesis)}


def proved(hypotheses: Hypotheses, starts: Sequence[Start]) -> Hypothesis | None:
    """The best picture, or else the best words, if the evidence for it is enough."""
    in_words = [each for each in hypotheses.alive if not each.dialect.picture]
    plain = [each for each in hypotheses.alive if not each.dialect.ends]
    is_rare = (
        bool(hypotheses.alive)
        and hypotheses.leader.wins < 2
        and len(hypotheses.leader.whole_games) > 6
    )
    for best in hypotheses.alive[:1] + plain[:1] * is_rare + in_words[:1]:
        is_covered = len(best.touched) >= min(len(pegs(hypotheses.game)), _MOST_PEGS)
        has_each_color = colors_of(starts, best) <= {*best.whole_games}
        is_reliable = len(best.whole_games) >= max(1, _games_needed(best))
        is_read = best.dialect.picture or _are_words_enough(best)
        is_read = is_read and (best.wins > 1 or not best.dialect.ends)
        if (
            is_covered
            and has_each_color
            and is_reliable
            and is_read
            and not hypotheses.rivals_of(best)
        ):
            return best
    return None


def _games_needed(best: Hypothesis) -> float:
    """The whole games that outweigh the broken ones.

    Beside a picture, a crash or a lost turn is the program's own fault. So is an early end, once
    we have seen it draw a winning move.
    """
    own = [
        turn.broke_down or turn in best.passes or (best.wins > 0 and not turn.asks_again)
        for turn in best.doubted
    ]
    faults = sum(own) if best.dialect.picture else 0
    return faults / 2 + 2 * (best.doubts - faults) + 4 * best.refusals


def dialect_of(
    best: Hypothesis,
    hypotheses: Hypotheses,
    starts: Sequence[Start],
    reply: Mapping[str, str],
    program: ProgramOnTrial,
) -> Dialect:
    colors, game = colors_of(starts, best), program.game
    pauses = {key: line for key, line in program.pauses.items() if line is not None}
    white, black = (
        min(starts, key=lambda start: color not in start.colors(best)).setup for color in Color
    )
    dialect = replace(
        best.dialect,
        **_lines_of(white, black),
        reply=tuple({**pauses, **reply}.items()),
        lot=any(len(start.colors(best)) > 1 for start in starts),
        only_color=colors.pop().value if len(colors) == 1 else None,
    )
    if game != Game(*[game.k] * 4):
        return replace(dialect, only_game=str(game).removeprefix("game="))
    words = _for_any_size(best, hypotheses) if any("{n}" in each.line for each in black) else None
    if words and _plays_another_size(words, black, reply, program):
        return replace(
            dialect, says=words.says, draws=words.draws, echoes=words.echoes, last=words.last
        )
    return replace(dialect, only_n=game.k)


def _are_words_enough(best: Hypothesis) -> bool:
    """The program must stop where we see the end, or play on legally. Some moves must show x."""
    off_diagonal = {move for move in best.moves if move != Move(move.y, move.x)}
    has_stopped = best.endings >= max(2, len(best.whole_games) / 2)
    is_varied = len(best.moves) >= _FEWEST_MOVES and len(off_diagonal) > 1 and not best.is_hollow
    return is_varied and (has_stopped or best.overtime > best.board.game.cells // 2)


def _for_any_size(best: Hypothesis, hypotheses: Hypotheses) -> Dialect | None:
    """A way to read the same moves without a picture, which shows only one board."""
    game = hypotheses.game
    readings = [each for each in hypotheses.alive if not each.dialect.picture]
    if picture := best.dialect.picture_of(game):
        rows = [row for turn in hypotheses.turns[:4] for row in turn.output.rows]
        for marks in permutations(picture.marks(rows, game)[:3], 2):
            draws = Drawing(picture.axes, picture.cells[0][1].text, *marks)
            reading = Hypothesis(replace(hypotheses.dialect, draws=draws), game)
            if draws.empty not in marks and hypotheses.explains(reading):
                readings.append(reading)
    return next((each.dialect for each in readings if each.moves == best.moves), None)


def _plays_another_size(
    dialect: Dialect, setup: Setup, reply: Mapping[str, str], program: ProgramOnTrial
) -> bool:
    """What we took for the question about the size may have been about something else."""
    size = program.game.k + (1 if program.game.k < MAX_SIZE else -1)
    program = dataclasses.replace(program, game=Game(size, size, size, size), is_patient=False)
    hypotheses = Hypotheses(dialect, program.game)
    with closing(Run(program, setup, reply)) as run:
        run.give(*setup)
        deque(games.play(run, None, hypotheses, moves=3), maxlen=0)
    return run.has_hung or bool(hypotheses.alive and not hypotheses.leader.doubts)


def _lines_of(white: Setup, black: Setup) -> dict[str, tuple[str, ...]]:
    """A dialect's `arguments` and `start`, from the setups that give the program each colour."""
    keys = {}
    for key, is_argument in ("arguments", True), ("start", False):
        ones, others = (
            [each for each in setup if each.is_argument == is_argument] for setup in (white, black)
        )
        if [each.line for each in ones] == [each.line for each in others]:
            lines = (
                one.chosen(f"{{{other.choice}|{one.choice}}}" if one.choice != other.choice else "")
                for one, other in zip(ones, others, strict=True)
            )
            keys[key] = tuple(line.replace("{brancas|pretas}", "{color}") for line in lines)
        elif is_argument:
            pairs = zip_longest(
                *([each.chosen() for each in words] for words in (others, ones)), fillvalue=""
            )
            keys[key] = tuple(one if one == other else f"{{{one}|{other}}}" for one, other in pairs)
        else:
            keys[key] = tuple(each.chosen() for each in others)
            keys["start_as_white"] = tuple(each.chosen() for each in ones)
    return keys
