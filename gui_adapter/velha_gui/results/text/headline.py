"""The first line of the results: how many games were played, on which boards, and who won."""

from collections.abc import Callable

from velha_gui.language import ENGLISH, N_, Language
from velha_gui.results.summary import Summary
from velha_protocol import Game

_MAX_BOARDS_NAMED = 6
_GAME_NAMES = {Game.parse("classic"): N_("tic-tac-toe"), Game.parse("connect4"): N_("Connect Four")}


def short_name(game: Game, tr: Language = ENGLISH) -> str:
    """What a game is called. Score Four goes by its size alone, as in `n=4`."""
    if _is_cube(game):
        return str(game)
    if game in _GAME_NAMES:
        return tr(_GAME_NAMES[game])
    return tr("{k} in a line on {size}", k=game.k, size=f"{game.width}×{game.length}×{game.height}")


def game_name(game: Game, tr: Language = ENGLISH) -> str:
    return tr("Score Four ({game})", game=game) if _is_cube(game) else short_name(game, tr)


def _is_cube(game: Game) -> bool:
    return game.width == game.length == game.height == game.k


def headline(
    summary: Summary, name: Callable[[Game, Language], str] = short_name, tr: Language = ENGLISH
) -> str:
    white = summary.as_white
    names = [name(Game.parse(board), tr) for board in summary.boards[:_MAX_BOARDS_NAMED]]
    if others := len(summary.boards) - len(names):
        names.append(tr.plural("{count} other board", "{count} other boards", others))
    played = game_count(summary.games, tr)
    if names:
        played = tr("{games} of {boards}", games=played, boards=", ".join(names))
    wins, losses, draws = map(tr.number, (white.wins, white.losses, white.draws))
    ends = tr("White won {wins}, Black won {losses}, {draws} drawn")
    parts = [ends.format(wins=wins, losses=losses, draws=draws)]
    if absent := summary.games - white.games:
        parts.append(tr("{count} forfeited by both", count=tr.number(absent)))
    unfinished = ""
    if summary.complete is False:
        unfinished = " " + tr("The event is not complete, so these results are not final.")
    return f"{played}: {', '.join(parts)}.{unfinished}"


def game_count(count: int, tr: Language = ENGLISH) -> str:
    return tr.plural("{count} game", "{count} games", count)
