"""Refuses requests before they are read: foreign ones, and those with too large a body."""

import re

from fastapi.params import Form
from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from taxoweave_shared.platform.addresses import is_loopback
from taxoweave_shared.platform.http.problems import problem
from taxoweave_shared.platform.settings import Settings


class Guard:
    """Keeps other sites' pages in the user's browser from the server.

    Without credentials the host must be loopback too, or a site could point its own name there.
    """

    def __init__(self, app: ASGIApp, settings: Settings, any_host: bool) -> None:
        self._app = app
        self._any_host = any_host
        self._settings = settings

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
        elif cause := self._foreign(headers := Headers(scope=scope)):
            await problem(403, cause)(scope, receive, send)
        elif "\0" in scope["path"] or b"%00" in scope["query_string"]:
            await problem(400, "the address holds a null character")(scope, receive, send)
        else:
            await self._app(scope, self._limited(scope, headers, receive), send)

    def _foreign(self, headers: Headers) -> str | None:
        host, origin = headers.get("host", ""), headers.get("origin")
        if not (self._any_host or is_loopback(re.sub(r":\d+$", "", host))):
            return f"this server answers only as localhost, not as {host!r}"
        if origin not in (
            None,
            f"http://{host}",
            f"https://{host}",
            *self._settings.allowed_origins,
        ):
            return f"the origin {origin!r} is not in TAXOWEAVE_ALLOWED_ORIGINS"
        return None

    def _limited(self, scope: Scope, headers: Headers, receive: Receive) -> Receive:
        declared = int(headers.get("content-length", 0))
        received = 0

        async def receive_limited() -> Message:
            nonlocal received
            is_upload = _is_upload(scope, headers)
            limit = self._settings.max_upload_bytes if is_upload else self._settings.max_json_bytes
            if declared <= limit:
                message = await receive()
                received += len(message.get("body", b""))
                if received <= limit:
                    return message
            raise HTTPException(413, f"the body is larger than the limit of {limit:,} bytes")

        return receive_limited


def _is_upload(scope: Scope, headers: Headers) -> bool:
    """Only a form's parts go to disk. Any other route, known by now, reads its body into memory."""
    body = getattr(scope.get("route"), "body_field", None)
    takes_form = body is not None and isinstance(body.field_info, Form)
    return takes_form and headers.get("content-type", "").startswith("multipart/form-data")
