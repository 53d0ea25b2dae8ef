"""Serves the web pages, which are static files and use only the public API."""

import mimetypes
from importlib.resources import files
from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.staticfiles import StaticFiles
from starlette.types import Scope

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'"
)
_HEADERS = {
    "content-security-policy": _POLICY,
    "x-content-type-options": "nosniff",
    # Modules import each other by plain names, so after an upgrade none may come from a cache.
    "cache-control": "no-cache",
}
# Windows takes types from the registry, where a script is often `text/plain`. Browsers refuse that.
_TYPES = {
    ".js": "text/javascript",
    ".css": "text/css",
    ".html": "text/html",
    ".svg": "image/svg+xml",
}


class _Files(StaticFiles):
    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers.update(_HEADERS)
        return response


def add_pages(app: FastAPI) -> None:
    for extension, kind in _TYPES.items():
        mimetypes.add_type(kind, extension)
    web = _Files(directory=Path(__file__).with_name("web"))
    example = Path(str(files("taxoweave_examples") / "occupations.csv")).parent

    async def index(request: Request) -> Response:
        return await web.get_response("index.html", request.scope)

    app.add_route("/", index, include_in_schema=False)
    app.mount("/app/example", _Files(directory=example))
    app.mount("/app", web)
