"""Reading users' files and our own."""

import pytest

from velha_protocol.files import StoredFileError, read_versioned


def read_count(path):
    return read_versioned(path, 2, lambda stored: int(stored["count"]), "Delete it.")


@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_known_format_is_read(tmp_path, version, encoding):
    (path := tmp_path / "a.json").write_text(f'{{"format": {version}, "count": 7}}', encoding)
    assert read_count(path) == 7


@pytest.mark.parametrize(
    ("stored", "message"),
    [
        ('{"format": 3}', "is from a newer Velha, in format 3: upgrade to read it$"),
        ('{"format": 2, "count": "many"}', r"is damaged: .* wrote it\. Delete it\.$"),
        ('{"format": 2,\n', r"is damaged: .*line 2.*\. Delete it\.$"),
        pytest.param("[" * 200_000, "is damaged", id="deeply nested"),
        (None, "cannot be read: No such file"),
    ],
)
def test_a_file_that_cannot_be_used_is_named_with_the_cause(tmp_path, stored, message):
    path = tmp_path / "a.json"
    if stored:
        path.write_text(stored)
    with pytest.raises(StoredFileError, match=f"a.json {message}"):
        read_count(path)


def test_a_stored_file_of_3_gb_is_refused_at_the_limit(tmp_path):
    with (tmp_path / "event.json").open("wb") as file:
        file.truncate(3 << 30)
    with pytest.raises(StoredFileError, match="the limit of 256 MB"):
        read_versioned(tmp_path / "event.json", 1, dict, "")
