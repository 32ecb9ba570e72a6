"""Text from outside: users' files, and what engines print."""

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from velha_protocol.files import decode, read_text
from velha_protocol.text import printable


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
@pytest.mark.parametrize("name", ["peão", "João Conceição", "Õie Käär", "ÀÉÎÕÜ çç", "“1º”", "Luís"])
def test_files_as_editors_save_them(encoding, name):
    text = f'[[engine]]\r\nname = "{name}"\rcommand = "./bot"\n'
    assert decode(text.encode(encoding)).split("\n") == [*text.splitlines(), ""]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le"])
@given(st.text("aeçÁÕã€“ Да李😀", max_size=12), st.integers(0, 60))
def test_no_list_of_moves_is_misread(encoding, comment, moves):
    assume(moves or encoding != "utf-16-le")  # with no byte-order mark, a few letters are too few
    text = f"# {comment}\n" + "(1,2) " * moves
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("encoding", ["mac-roman", "cp850"])
def test_a_comment_in_another_encoding_spoils_only_itself(encoding):
    assert decode("# começo É\n(1,1)\n\x1a".encode(encoding)).split("\n")[1:] == ["(1,1)", ""]


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize(
    "text", ["# Luís", "(1,1)\n" * 100_000 + "# João\n"], ids=["short", "long"]
)
def test_one_accent_is_enough_wherever_it_stands(text, encoding):
    assert decode(text.encode(encoding)) == text


def test_a_file_past_the_limit_is_refused(tmp_path):
    (tmp_path / "file").write_bytes(b" " * (17 << 20))
    with pytest.raises(ValueError, match="16 MB"):
        read_text(tmp_path / "file")


def test_control_characters_are_spelled_out():
    assert printable("peão\x1b[2J\n\u202e") == r"peão\x1b[2J\n\u202e"
