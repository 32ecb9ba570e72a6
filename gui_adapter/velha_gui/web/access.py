"""The key in the page's address, and a way to give it to the browser that no other user sees."""

import hmac
import os
import secrets
import shutil
import threading
import webbrowser
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from velha_gui.game.storage import PRIVATE_FILE, private_folder
from velha_protocol.files import replace_file

_SECRET_DIGITS, _KEY_DIGITS = 64, 32
_BROWSER_START_SECONDS = 60


def key_for(port: int) -> str:
    """It is the same after a restart, so that an open tab goes on working.

    Each port has its own key. While the server is down, another user's program could listen on
    its port, and a bookmark would send it that key.
    """
    return hmac.new(_secret(), str(port).encode(), "sha256").hexdigest()[:_KEY_DIGITS]


def _secret() -> bytes:
    fresh = secrets.token_hex(_SECRET_DIGITS // 2).encode()
    with suppress(OSError):  # if it cannot be stored, it lasts for this run only
        path = private_folder() / "secret"
        stored = path.read_bytes() if path.exists() and _is_private(path) else b""
        if len(stored) == _SECRET_DIGITS:
            return stored
        replace_file(path, fresh, PRIVATE_FILE)
    return fresh


def _is_private(path: Path) -> bool:
    return os.name != "posix" or not path.stat().st_mode & 0o077


@contextmanager
def browser_opened(address: str) -> Iterator[None]:
    """Any user can read a browser's command line. So it names a file that leads to the address.

    The file is in the home folder, because Ubuntu's browsers cannot read /tmp or a hidden folder.
    """
    home = os.path.expanduser("~")  # noqa: PTH111 (Path's can raise)
    with TemporaryDirectory(
        prefix="velha-", dir=home if os.access(home, os.W_OK) else None
    ) as folder:
        page = Path(folder, "open.html")
        redirect = f'<meta http-equiv="refresh" content="0; url={address}">'
        replace_file(
            page,
            [f'<!doctype html>{redirect}<title>Velha</title><a href="{address}">Velha</a>\n'],
            PRIVATE_FILE,
        )
        threading.Thread(target=webbrowser.open, args=[page.as_uri()], daemon=True).start()
        timer = threading.Timer(_BROWSER_START_SECONDS, shutil.rmtree, [folder, True])
        timer.daemon = True
        timer.start()
        yield
