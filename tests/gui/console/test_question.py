"""What a prompt offers to type, read from its text alone."""

import pytest

from velha_gui.console.discovery.setups.levels import levels_of
from velha_gui.console.discovery.setups.question import Question
from velha_gui.console.output import Output


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("Menu\n1. Yksin\n2. Kaksin\n0. Pois\nValinta: ", "1 2 0"),
        ("[A] alku  [B] loppu\n> ", "A B"),
        ("Paina 1 pelataksesi\nPaina 2 poistuaksesi\n", "1 2"),
        ("Anna 1 yksin, 2 kaksin: ", "1 2"),
        ("Aloitatko? (JAH/EI)\n", "JAH EI"),
        ("Merkki (X tai O): ", "X O"),
        ("Taso (helppo, keski, vaikea): ", "helppo keski vaikea"),
        ("Kirjoita 'kone' tai 'ihminen': ", "kone ihminen"),
        ("(H)elppo vai (V)aikea? ", "H V"),
        ("Taso (1-3): ", "1 2 3"),
        (" * Helppo: 0\n * Vaikea: 1\nValitse taso (numero): ", "0 1"),
        ("(0) Two computers; (1) You and I\nPick one of the modes: ", "0 1"),
    ],
)
def test_a_question_offers_its_own_answers_in_any_language(text, options):
    assert list(Question.at_end_of(Output(text)).options)[:3] == options.split()


@pytest.mark.parametrize("scale", ["easy=1 medium=2 hard=3", "1=easy 2=medium 3=hard"])
def test_levels_are_ordered_by_their_own_words(scale):
    assert levels_of(Question.at_end_of(Output(f"Level ({scale}): "))) == ("1", "2", "3")
