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
    """Without keys, only these checks keep a web page in the user's browser from the server."""

    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self._app = app
        self._settings = settings

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
        elif cause := self._foreign(headers := Headers(scope=scope)):
            await problem(403, cause)(scope, receive, send)
        else:
            await self._app(scope, self._limited(headers, receive), send)

    def _foreign(self, headers: Headers) -> str | None:
        host, origin = headers.get("host", ""), headers.get("origin")
        if not is_loopback(re.sub(r":\d+$", "", host)):
            return f"this server answers only as localhost, not as {host!r}"
        if origin not in (None, f"http://{host}", *self._settings.allowed_origins):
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
