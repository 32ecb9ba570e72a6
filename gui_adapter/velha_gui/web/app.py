"""The routes: the page's files, and one for each call that the page can make."""

import mimetypes
import re
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, get_type_hints

import jinja2
import msgspec
from starlette.applications import Starlette
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from velha_gui.game.library import MAX_FILE_BYTES
from velha_gui.language import LANGUAGES, Language
from velha_gui.web.api import exercises, games, library, positions, reviews
from velha_gui.web.api.call import Call, Json, ServerState
from velha_gui.web.guard import Guard

MAX_REQUEST_BYTES = MAX_FILE_BYTES * 3 // 2  # base64 makes a file a third longer

_PACKAGE = Path(__file__).parent.parent
_FOLDERS = ("web/page", "board_view")
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_language = cache(Language)

Handler = Callable[[Call, Any], Json]
"""Its second argument, `form`, is annotated with the `Form` that the request must fit."""


def make_app(state: ServerState, key: str) -> ASGIApp:
    """Every path begins with the key."""
    for suffix, media_type in _TYPES.items():  # the system's own table may be wrong
        mimetypes.add_type(media_type, suffix)
    modules = (exercises, games, library, positions, reviews)
    routes = [
        *(Mount(f"/{folder}", StaticFiles(directory=_PACKAGE / folder)) for folder in _FOLDERS),
        *(_route(state, handler) for module in modules for handler in module.CALLS),
    ]
    page = HTMLResponse(_page(key))
    pages = [Route(path, page, methods=["GET"]) for path in (f"/{key}", f"/{key}/")]
    app = Starlette(
        routes=[*pages, Mount(f"/{key}", routes=routes)], max_body_size=MAX_REQUEST_BYTES
    )
    return Guard(app, key)


def _page(key: str) -> str:
    """The page lists every script, so that the browser can fetch them all at once."""
    scripts = (path for folder in _FOLDERS for path in sorted((_PACKAGE / folder).rglob("*.js")))
    page = (_PACKAGE / "web/page/index.html").read_text("utf-8")
    template = jinja2.Environment(autoescape=True).from_string(page)
    return template.render(
        key=key, scripts=[path.relative_to(_PACKAGE).as_posix() for path in scripts]
    )


def _route(state: ServerState, handler: Handler) -> Route:
    # Not strict, because the page sends the numbers of its input fields as strings.
    decoder = msgspec.json.Decoder(get_type_hints(handler)["form"], strict=False)

    async def endpoint(request: Request) -> Response:
        # A form on another site cannot send this type, even in a browser that names no origin.
        if request.headers.get("content-type", "").partition(";")[0] != "application/json":
            return JSONResponse({"error": "The request must be application/json."}, 415)
        code = request.query_params.get("lang", "en")
        tr = _language(code if code in LANGUAGES else "en")
        try:
            form = decoder.decode(await request.body())
        except ClientDisconnect:
            return JSONResponse({"error": "The request was cut short."}, 400)
        except (msgspec.DecodeError, UnicodeDecodeError) as error:
            return JSONResponse({"error": _explain(error, tr)}, 400)
        call = Call(state, tr)
        return await call.respond(request, lambda: handler(call, form))

    return Route(f"/api/{handler.__name__}", endpoint, methods=["POST"])


def _explain(error: Exception, tr: Language) -> str:
    """A person can paste too much text. The details of other errors are for programmers."""
    if too_long := re.match(r"Expected `str` of length <= (\d+)", str(error)):
        return tr("That is too long: at most {count} characters.", count=too_long[1])
    return str(error) if tr.code == "en" else tr("The server cannot read this request.")
