"""Only our own page may talk to the server. Other users and other sites can reach its port."""

import hmac
import re
from functools import cache

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from velha_gui.language import LANGUAGES, Language

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}
_THIS_COMPUTER = re.compile(r"(127\.0\.0\.1|localhost|\[::1\])(:\d+)?")
"""With any port, because a tunnel may lead here from another."""


class Guard:
    """Refuses a path that does not begin with the key, and a foreign `Origin` or `Host`.

    The key is not a cookie, because a browser sends a cookie to every port of a host. And while
    this server is down, another user's program may have its port. So before the page sends the
    key, it asks for `/CHALLENGE.SIGNATURE`, which only a server with the key can answer.
    """

    def __init__(self, app: ASGIApp, key: str) -> None:
        self._app, self._key = app, key

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        app = self._app
        first = scope["path"].removeprefix("/").partition("/")[0]
        challenge, _, signature = first.partition(".")
        if _are_equal(signature, self._signed(f"page {challenge}")):
            app = PlainTextResponse(self._signed(f"server {challenge}"))
        elif not _are_equal(first, self._key):
            app = PlainTextResponse(_key_is_missing(), 403)
        elif foreign := self._foreign_header(Headers(scope=scope)):
            app = PlainTextResponse(f"Velha refuses a foreign {foreign}.", 403)
        await app(scope, receive, send_with_headers)

    def _signed(self, text: str) -> str:
        return hmac.new(self._key.encode(), text.encode(errors="replace"), "sha256").hexdigest()

    def _foreign_header(self, headers: Headers) -> str | None:
        host = headers.get("host", "").lower()
        if not _THIS_COMPUTER.fullmatch(host):
            return "Host"
        return None if set(headers.getlist("origin")) <= {f"http://{host}"} else "Origin"


def _are_equal(given: str, secret: str) -> bool:
    """The time that it takes tells nothing about the secret."""
    return hmac.compare_digest(given.encode(errors="replace"), secret.encode())


@cache
def _key_is_missing() -> str:
    """In every language, since there is no page yet to choose one."""
    languages = map(Language, LANGUAGES)
    return "\n".join(
        tr("Open the whole address that velha-play --web printed, with its key.")
        for tr in languages
    )
