"""Parsers for what the player types. Each raises a `Refusal` that says what is wrong.

No refusal repeats the answer or shows a move. A program that drives a plain game finds the
computer's move by looking for `(x,y)`, so nothing else may have that form.
"""

import re

from velha_gui.game.strength import MAX_DEPTH, PRESETS, Strength
from velha_gui.language import N_, Language, Refusal, without_accents
from velha_protocol import Color, Game, Move, Position
from velha_protocol.rules import CLASSIC, MAX_SIZE, parse_typed_move, pegs
from velha_protocol.text import whole_number

_COLOR_WORDS = {
    Color.WHITE: re.compile("w|white|branc[ao]s?|valged?"),
    Color.BLACK: re.compile("black|p|pret[ao]s?|negr[ao]s?|must(ad)?"),
}


def board(text: str) -> Game:
    """The cube whose side is this number."""
    return Game.parse(f"n={number(text, 1, MAX_SIZE)}")


def color(text: str) -> Color:
    """A colour in English, Portuguese or Estonian."""
    word = without_accents(text).strip().casefold()
    for side, words in _COLOR_WORDS.items():
        if words.fullmatch(word):
            return side
    if word == "b":
        raise Refusal("'b' could be black or brancas. Please type the whole word.")
    raise Refusal("That is not a colour. Type white (brancas) or black (pretas).")


def depth(text: str) -> Strength:
    """How many replies the computer looks at."""
    return Strength(depth=number(text, 0, MAX_DEPTH))


def depth_or_preset(tr: Language, text: str) -> Strength:
    """A depth, or the name of a preset."""
    for name in PRESETS:
        if tr.means(text, name):
            return Strength(preset=name)
    if any(character.isalpha() for character in text):
        raise Refusal("That is neither a number nor the name of a level.")
    return depth(text)


def move(position: Position, text: str) -> Move:
    """A legal move: a cell's number in tic-tac-toe, a peg in every other game."""
    game = position.game
    if game == CLASSIC:
        cell = pegs(game)[number(text, 1, game.cells) - 1]
        if position.peg(cell):
            raise Refusal("That cell is already taken.")
        return cell
    peg = _peg(game, text)
    if peg not in pegs(game):
        message = N_("That is out of range: x goes from 1 to {width}, and y from 1 to {length}.")
        raise Refusal(message, width=game.width, length=game.length)
    if peg not in position.legal_moves():
        raise Refusal("That peg is full.")
    return peg


def _peg(game: Game, text: str) -> Move:
    try:
        if game.length == 1 and text.isdigit():  # on one row of pegs, x is enough
            return Move(whole_number(text, "x"), 1)
        return parse_typed_move(text)
    except ValueError:
        raise Refusal("That is not a move. Type two numbers, as (x,y).") from None


def number(text: str, lowest: int, highest: int) -> int:
    try:
        value = whole_number(text, "the answer")
    except ValueError:
        raise Refusal("That is not a whole number.") from None
    if not lowest <= value <= highest:
        message = N_("That is out of range: choose from {lowest} to {highest}.")
        raise Refusal(message, lowest=lowest, highest=highest)
    return value
