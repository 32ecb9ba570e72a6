import re

import pytest

from velha_gui.adapter.dialect import find_move, match_move
from velha_protocol import Move

TYPED = Move(1, 1)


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
        "(1,2) vale 3\n(4,4) vale 5\nJogada (2,3)\n",
    ],
)
def test_the_move_is_found_among_other_pairs(output):
    assert find_move(output, TYPED) == (2, 3)


@pytest.mark.parametrize("output", ["(1,1)\n", "(1,1)\n(1,1)\n", "(1,1)\n(4,4) vale 0\n(1,1)\n"])
def test_a_program_may_play_on_the_same_peg(output):
    assert find_move(output, TYPED) == TYPED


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
    assert find_move(output, TYPED) is None


def test_a_pattern_takes_named_groups_in_any_order_and_its_last_match():
    pattern = re.compile(r"linha (?P<y>\w+), coluna (?P<x>\w+)")
    output = "linha 1, coluna 1\nlinha 3, coluna 2\nlinha y, coluna x"
    assert match_move(output, pattern) == (2, 3)
    assert match_move("nada", pattern) is None
