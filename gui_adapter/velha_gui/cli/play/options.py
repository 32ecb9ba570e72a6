"""The values of the options, and which options go together."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import click
from click.shell_completion import CompletionItem

from velha_gui.game.retrograde import with_moves
from velha_gui.game.setup import Mode, PlayOptions, stored_language
from velha_gui.game.state import EngineCommand
from velha_gui.game.strength import Strength
from velha_gui.language import Refusal
from velha_gui.terminal import answers
from velha_protocol import Color, Game
from velha_protocol.client import split_command
from velha_protocol.records import typed_position
from velha_protocol.text import check_range, whole_number

_MODES: tuple[Mode, ...] = ("analyse", "lessons", "puzzles")
_LIMITS = ("--depth", "--movetime", "--nodes")
_OF_THE_COMPUTER = ("--level", "--skill", "--strategy", *_LIMITS, "--engine")
_SIDES = ("--color", "--first", "--two-players", "--watch")
_SOURCES = ("--resume", "--from", "--load", "--analyse")

_CONFLICTS = {
    "--n": ("--game",),
    "--color": ("--first", "--two-players", "--watch"),
    "--first": ("--two-players", "--watch"),
    "--two-players": ("--watch", *_OF_THE_COMPUTER),
    "--level": ("--skill", "--strategy", *_LIMITS),
    "--skill": ("--strategy",),
    "--resume": ("--from", "--load"),
    "--from": ("--load",),
    "--analyse": ("--level", "--skill", "--strategy", *_SIDES),
    "--analyse with a position": ("--from", "--load", "--resume"),
    "--lessons": ("--puzzles", "--n", "--game", *_OF_THE_COMPUTER, *_SIDES, *_SOURCES),
    "--puzzles": (*_OF_THE_COMPUTER, *_SIDES, *_SOURCES),
    "--make-puzzles": ("--lessons", "--puzzles", "--web", *_OF_THE_COMPUTER, *_SIDES, *_SOURCES),
    "--web": ("--plain", "--watch", "--strategy", "--movetime", "--nodes"),
}
_NEEDS = {
    "--number": "--load",
    "--protocol": "--engine",
    "--theme": "--puzzles",
    "--port": "--web",
    "--no-browser": "--web",
}


@dataclass
class _Parsed(click.ParamType):  # type: ignore[type-arg]  # generic only in the newest click
    """A value that is read by one of our parsers, with words for shell completion."""

    name: str
    parse: Callable[[str], object]
    completions: tuple[str, ...] = ()

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        try:
            return self.parse(value)
        except (ValueError, Refusal) as error:
            self.fail(str(error), param, ctx)

    def shell_complete(
        self, ctx: click.Context, param: click.Parameter, incomplete: str
    ) -> list[CompletionItem]:
        return [CompletionItem(word) for word in self.completions if word.startswith(incomplete)]


GAME = _Parsed("game", Game.parse, ("classic", "connect4"))
COLOR = _Parsed("colour", answers.color, ("white", "black", "brancas", "pretas"))


def number(lowest: int, highest: int) -> _Parsed:
    """Like `click.IntRange`, but without its range in the help."""
    return _Parsed("n", lambda text: check_range("it", whole_number(text, "it"), lowest, highest))


class Command(click.Command):
    """A fen may begin with `-`. A space before it stops click from reading it as an option."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        words = [f" {word}" if word.startswith(("-,", "-/")) else word for word in args]
        return super().parse_args(ctx, words)


def play_options(given: dict[str, Any]) -> PlayOptions:
    """What the options ask for. Raises `click.UsageError` if they contradict each other."""
    _check_together(given)
    game = Game.parse(f"n={given['n']}") if given["n"] else given["game"]
    by_first = {"human": Color.WHITE, "computer": Color.BLACK}.get(given["first"])
    strength = Strength(None, given["strategy"], given["depth"], given["movetime"], given["nodes"])
    strengths = [Strength(preset=name) for name in given["level"]]
    strengths += [replace(strength, skill=skill) for skill in given["skill"]]
    programs = (EngineCommand(each, given["protocol"] or "auto") for each in given["engine"])
    asked = (mode for mode in _MODES if given[mode] not in (None, False))
    options = PlayOptions(
        mode=next(asked, "play"),
        theme=given["theme"],
        game=game,
        color=given["color"] or by_first,
        people=2 if given["two_players"] else 0 if given["watch"] else None,
        programs=tuple(programs),
        strengths=tuple(strengths) if strengths or strength == Strength() else (strength,),
        file=given["load"],
        number=given["number"],
        resume=given["resume"],
        seed=given["seed"],
        pause=given["pause"] and given["pause"] / 1000,
    )
    return replace(options, language=given["lang"] or stored_language(options))


def _check_together(given: dict[str, Any]) -> None:
    used = {
        "--from" if name == "start" else "--" + name.replace("_", "-")
        for name, value in given.items()
        if value is not None and value is not False and value != ()
    }
    if given["analyse"]:
        used.add("--analyse with a position")
    for option, others in _CONFLICTS.items():
        for other in others:
            if {option, other} <= used:
                raise click.UsageError(f"{option} does not go with {other}.")
    for option, needed in _NEEDS.items():
        if option in used and needed not in used:
            raise click.UsageError(f"{option} needs {needed}.")
    for name in ("level", "skill", "engine"):
        if len(given[name]) > (2 if given["watch"] else 1):
            raise click.UsageError(f"Give --{name} once, or with --watch once for each side.")
    for command in given["engine"]:
        try:
            split_command(command)
        except ValueError as error:
            raise click.BadParameter(str(error), param_hint="--engine") from None


def with_start(options: PlayOptions, given: dict[str, Any]) -> PlayOptions:
    """Add the position of `--from` or `--analyse`. Raises `Refusal`, which can be translated."""
    if (text := given["analyse"] or given["start"]) is None:
        return options
    try:
        start = typed_position(text, options.game)
    except ValueError as error:
        raise Refusal("Cannot set up the position: {cause}.", cause=error) from None
    with_moves(start)  # refuses a board that no game reaches
    return replace(options, start=start)
