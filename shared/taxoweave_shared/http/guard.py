"""Refuses requests before they are read: foreign ones, and those with too large a body."""

import ipaddress
import re

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from taxoweave_shared.http.problems import problem
from taxoweave_shared.settings import Settings


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host.lower() == "localhost"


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
            await self._app(scope, self._limited(headers, receive), send)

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

    def _limited(self, headers: Headers, receive: Receive) -> Receive:
        is_upload = headers.get("content-type", "").startswith("multipart/")
        limit = self._settings.max_upload_bytes if is_upload else self._settings.max_json_bytes
        declared = int(headers.get("content-length", 0))
        received = 0

        async def receive_limited() -> Message:
            nonlocal received
            if declared <= limit:
                message = await receive()
                received += len(message.get("body", b""))
                if received <= limit:
                    return message
            raise HTTPException(413, f"the body is larger than the limit of {limit:,} bytes")

        return receive_limited
