import pytest

from velha_gui.console.dialect import Dialect
from velha_gui.console.output import Output
from velha_gui.console.screen import Screen
from velha_protocol import Color, Game, Move

TYPED = Move(1, 1)


def named(output, **table):
    return Dialect.from_table(table).named_moves(Output(output), Game(), [TYPED])


@pytest.mark.parametrize(
    "output",
    [
        "(2,3)",
        "Jogada: ( 2 , 3 )\n",
        "As pretas jogam (2,3)\n",
        "Jogando como pretas: (2,3)\n",
        "Melhor escolha: (2,3)\n",
        "Brancas: (1,1)\nPretas: (2,3)\n",
        "Você jogou (1,1), eu jogo (2,3)\n",
        "You played (1,1). Playing (2,3). Your move, e.g. (4,4): ",
        "Você perdeu! Jogada final (2,3)\n",
        "(2,3)\nDigite a jogada (ex: (4,4))\n",
        "(2,3)\nMove, as in the example (4,4)\n",
        "(2,3)\nUma jogada como (4,4), por favor\n",
        "(2,3)\nJogada (4,4): ",
        "(2,3)\nJogada de (1,1) a (4,4)\n",
        "(2,3)\nLinha: (1,3) (2,3), (3,3) - (4,3)\n",
        "(2,3)\nLinha: (1,3,1) (2,3,1)\n",
        "Tabuleiro depois de (2,3):\n(X) (O)\n",
        "Joguei (2,3)\n(1,1): B\n(2,3): P\n(4,4): -\n",
        "(2,3)\nPino (1,1) = [B]   Pino (4,4) = []\nSua vez: ",
        "Jogada (2,3)\n(1,1) B . . .\n(4,4) . . . .\n",
        "(1,1) foi aceita\n(2,3) é a resposta\n",
        "Sua jogada foi aceita, respondo com (2,3)\n",
        "Joguei (2,3) para bloquear (1,1)\n",
        "(2,3)\nUltima jogada do adversario: (1,1)\n",
        "Avaliando (1,2)\nJogo (2,3)\n",
        "Computador avalia (4,4)\nComputador joga (2,3)\n",
        "(1,2) vale 3\n(4,4) vale 5\nJogada (2,3)\n",
    ],
)
def test_the_move_is_found_among_other_pairs(output):
    assert named(output) == [(2, 3)]


@pytest.mark.parametrize("output", ["(1,1)\n", "(1,1)\n(1,1)\n", "(1,1)\n(4,4) vale 0\n(1,1)\n"])
def test_a_program_may_play_on_the_same_peg(output):
    assert named(output) == [TYPED]


@pytest.mark.parametrize(
    "output",
    [
        "",
        "Sua jogada (x,y): ",
        "Você jogou (1,1)\n",
        "Inválida. Exemplo: (2,2)\n",
        "(1,1): B\n(2,1): -\n(3,1): -\nPensando...\n",
    ],
)
def test_talk_alone_is_no_move(output):
    assert named(output) == []


@pytest.mark.parametrize(
    "output",
    [
        "Joguei (4,4) para bloquear (2,3)\n",
        "Joguei (1,1) para bloquear (2,3)\n",
        "Jogada (1,1), ameaça (2,3)\n",
        "Melhor: (4,4)\nMelhor: (2,3)\n",
    ],
)
def test_two_moves_are_not_guessed_between(output):
    assert len(named(output)) == 2
    assert named(output, last=True) == [(2, 3)]


def test_a_pattern_takes_named_groups_in_any_order_and_its_last_match():
    pattern = r"linha (?P<y>\w+), coluna (?P<x>\w+)"
    output = "linha 1, coluna 1\nlinha 3, coluna 2\nlinha y, coluna x"
    assert named(output, pattern=pattern) == [(2, 3)]
    assert named("nada", pattern=pattern) == []


@pytest.mark.parametrize(
    ("output", "table"),
    [
        ("COMPUTADOR:   2  3\n", {"says": "Computador: {x} {y}"}),
        ("linha 2, coluna 1", {"says": "linha {y:0}, coluna {x:0}"}),
        ("linha 2, coluna 1", {"says": "linha {y}, coluna {x}", "from-zero": True}),
        ("Linha: 3\nColuna: 2\n", {"says": "Linha: {y}\nColuna: {x}"}),
        ("a vez e minha: b3", {"says": "{x:a}{y}"}),
        ("lance 12: 23 (0,5 s)", {"says": "lance {}: {x}{y}"}),
        ("pino 10", {"says": "pino {peg}"}),
        ("pino G", {"says": "pino {peg-by-column:A}"}),
        ("1 2 3 4\n2 3\n", {"says": "^{x} {y}$"}),
        ("m\ufffdquina {2,3}", {"says": "máquina {{{x},{y}}}"}),
        ("(4,4)? jogo (2,3)", {"says": ["venço em ({x},{y})", "jogo ({x},{y})", "({x},{y})"]}),
        ("jogada 2 3\njogada 1 1", {"says": "jogada {x} {y}", "echoes": True}),
    ],
)
def test_a_template_reads_the_move(output, table):
    assert named(output, **table) == [(2, 3)]


def test_a_drawing_gives_the_one_new_bead_only_if_the_rest_is_our_board():
    empty = "Nivel 9: . . . .\n" * 12
    draws = ["-z y x", ".", "X", "O"]
    assert named(f"{empty}1 O...\n2 ....\n3 .X..\n4 ....\nSua vez...", draws=draws) == [(2, 3)]
    assert named(f"{empty}1 .O..\n2 ....\n3 .X..\n4 ....\n", draws=draws) == []
    assert named(f"{empty}1 O...\n2 ....\n3 ....\n4 ....\n", draws=draws) == []


def test_a_board_that_n_cannot_describe_is_refused():
    assert Dialect().why_not(Game()) is None
    assert "told only n, so it cannot play game=classic" in Dialect().why_not(Game.parse("classic"))


def test_what_is_typed():
    table = {"start": ["", "{depth} {n}", "{s|n}", "{color}"], "move": ["{y:0}{x:A}", "{z} {peg}"]}
    dialect = Dialect.from_table(table)
    assert dialect.answers(Game.parse("n=5"), Color.BLACK, 3) == ["", "3 5", "s", "brancas"]
    assert dialect.lines_for(Game.parse("n=5"), [Move(2, 3), TYPED, Move(2, 3)]) == ["2B", "2 12"]
    assert dialect.as_table() == table
    assert Dialect().as_table() == {}


@pytest.mark.parametrize(
    ("table", "words"),
    [
        ({"sais": "{x} {y}"}, "did you mean says"),
        ({"says": "jogo {y}"}, "says: .* needs {x} and {y}"),
        ({"move": "{linha} {coluna}"}, "move: .* unknown field"),
        ({"move": "{x:2} {y}"}, "0, 1, a or A"),
        ({"start": ["{cor}"]}, "start: there is no field 'cor'"),
        ({"start": "{n"}, "lone brace"),
        ({"says": "{peg}", "pattern": "(.)(.)"}, "one of says, pattern and draws"),
        ({"draws": ["x z", ".", "X", "O"]}, "x, y and z once each"),
        ({"picture": ". . ."}, "picture: it needs a mark in braces"),
        ({"picture": "{.}", "axes": "x w"}, "need x, y or z"),
        ({"ends": " "}, "ends: a phrase needs some words"),
        ({"only-n": 4, "only-game": "classic"}, "one of only-n and only-game"),
        ({"colors": "B P"}, "a list of 2"),
        ({"echoes": "sim"}, "true or false"),
    ],
)
def test_a_senseless_dialect_is_refused(table, words):
    with pytest.raises(ValueError, match=words):
        Dialect.from_table(table)


PICTURE = {"picture": ["{1}|{2}|{3}", "{4}|{5}|{6}", "{7}|{8}|{9}"], "axes": "y x"}


def test_a_picture_may_be_one_text_and_words_may_have_capitals():
    typed = {"picture": "\r\n".join(PICTURE["picture"]), "axes": "Y X", "only-color": "White"}
    assert Dialect.from_table(typed).as_table() == PICTURE | {"only-color": "white"}


@pytest.mark.parametrize(
    ("printed", "moves"),
    [
        ("X|2|3\n4|5|6\n7|8|9\nThinking\nX|2|3\n4|5|6\n7|O|9\n", [(2, 3)]),
        ("\x1b[2JX|2|3\n4|5|6\n7|\x1b[31mO\x1b[0m|9\n\x1b[H\x1b[2JPress Enter", [(2, 3)]),
        ("X|2|3\n4|5|6\n7|8|9\nI take 8", [(2, 3)]),
        ("I take 8", []),
        ("X|2|3\n4|5|6\n7| |9\n", []),
        ("1|X|3\n4|5|6\n7|O|9\nI take 8", []),
        ("X|2|3\n4|5|6\n7|X|9\n", []),
        ("X|2|3\n4|O|6\n7|O|9\n", []),
    ],
)
def test_a_picture_gives_a_move_only_beside_a_drawing_of_our_board(printed, moves):
    screen = Screen()
    screen.take(printed.replace("\n", "\r\n").encode())
    dialect = Dialect.from_table(PICTURE | {"says": "I take {peg}"})
    output = Output(printed, "", screen.rows())
    assert dialect.named_moves(output, Game.parse("classic"), [TYPED]) == moves


def test_a_column_alone_is_a_move_only_on_a_board_with_one_row():
    dialect = Dialect.from_table({"start": [], "move": "{x}", "says": "I drop in {x}"})
    assert dialect.why_not(Game.parse("connect4")) is None
    assert "needs {x} and {y}" in dialect.why_not(Game())
