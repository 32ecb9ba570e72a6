"""What the import contracts in `pyproject.toml` cannot say."""

from collections import Counter
from pathlib import Path

ROOT = Path(__file__).parents[1]


def test_no_folder_holds_more_than_fourteen_modules():
    folders = Counter(path.parent for path in ROOT.glob("*/velha_*/**/*.py"))
    assert len(folders) > 20
    assert not {folder: count for folder, count in folders.items() if count > 14}
