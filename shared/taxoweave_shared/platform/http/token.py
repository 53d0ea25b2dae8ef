"""The credentials in a request, and the one that a service accepts."""

import re
import secrets

from starlette.datastructures import Headers
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from taxoweave_shared.platform.http.problems import problem

PROBES = ("/healthz", "/readyz")
KEY_IN_PATH = re.compile(r"/key/([^/]+)")
"""Before the rest of a path, for a client such as OpenRefine that can send no header."""


def bearer(headers: Headers) -> str | None:
    scheme, _, credentials = headers.get("authorization", "").partition(" ")
    return credentials.strip() if scheme.lower() == "bearer" else None


def unauthorized(detail: str) -> Response:
    return problem(401, detail, {"www-authenticate": "Bearer"})


class RequireToken:
    def __init__(self, app: ASGIApp, token: str) -> None:
        self._app, self._token = app, token.encode()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        admitted = (
            scope["type"] == "lifespan"
            or scope["path"] in PROBES
            or secrets.compare_digest((bearer(Headers(scope=scope)) or "").encode(), self._token)
        )
        app = self._app if admitted else unauthorized("a service accepts only the service token")
        await app(scope, receive, send)
