"""The routes: the page's files, and one for each call that the page can make."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, get_type_hints

from pydantic import ValidationError
from starlette.applications import Starlette
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, JSONResponse
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from velha_gui.language import LANGUAGES, Language
from velha_gui.web import games, library, positions, puzzles, reviews
from velha_gui.web.calls import Call, Json, Site
from velha_gui.web.guard import Guard

MOST_REQUEST_BYTES = 3 << 20

_PACKAGE = Path(__file__).parent.parent
_FOLDERS = ("web/page", "board_view")
_language = cache(Language)

Handler = Callable[[Call, Any], Json]
"""Its second argument, `asked`, is annotated with the form that the request must have."""


def make_app(site: Site, port: int) -> ASGIApp:
    modules = (games, library, positions, puzzles, reviews)
    routes = [
        Route("/", HTMLResponse(_page()), methods=["GET"]),
        *(Mount(f"/{folder}", StaticFiles(directory=_PACKAGE / folder)) for folder in _FOLDERS),
        *(_route(site, handler) for module in modules for handler in module.CALLS),
    ]
    return Guard(Starlette(routes=routes, max_body_size=MOST_REQUEST_BYTES), port)


def _page() -> str:
    """It names every script, so that the browser need not find them one import at a time."""
    scripts = (path for folder in _FOLDERS for path in sorted((_PACKAGE / folder).rglob("*.js")))
    addresses = (path.relative_to(_PACKAGE).as_posix() for path in scripts)
    links = "".join(f'<link rel="modulepreload" href="/{address}">\n' for address in addresses)
    page = (_PACKAGE / "web/page/index.html").read_text("utf-8")
    return page.replace("</head>", f"{links}</head>")


def _route(site: Site, handler: Handler) -> Route:
    form = get_type_hints(handler)["asked"]

    async def endpoint(request: Request) -> ASGIApp:
        # A form on another site cannot send this type, even in a browser that names no origin.
        if request.headers.get("content-type", "").partition(";")[0] != "application/json":
            return JSONResponse({"error": "The request must be application/json."}, 415)
        code = request.query_params.get("lang", "en")
        tr = _language(code if code in LANGUAGES else "en")
        try:
            asked = form.model_validate_json(await request.body())
        except ClientDisconnect:
            return JSONResponse({"error": "The request was cut short."}, 400)
        except ValidationError as error:
            return JSONResponse({"error": _first_fault(error, tr)}, 400)
        return Call(site, tr, lambda call: handler(call, asked))

    return Route(f"/api/{handler.__name__}", endpoint, methods=["POST"])


def _first_fault(error: ValidationError, tr: Language) -> str:
    """A person can paste too much. Any other fault is that of a program."""
    fault = error.errors()[0]
    if fault["type"] == "string_too_long":
        most = fault["ctx"]["max_length"]
        return tr("That is too long: at most {count} characters.", count=most)
    place = ".".join(map(str, fault["loc"])) or "the request"
    return f"{place}: {fault['msg']}"
