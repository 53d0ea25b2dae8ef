"""Refuses requests before they are read: foreign ones, and those with too large a body."""

import re
from contextlib import AsyncExitStack

from fastapi.params import Form
from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from taxoweave_shared.platform.addresses import is_loopback
from taxoweave_shared.platform.allowance import MOST_STRUCTURES, MOST_VALUES
from taxoweave_shared.platform.http.bounds import bound_of
from taxoweave_shared.platform.http.problems import problem
from taxoweave_shared.platform.settings import Settings
from taxoweave_shared.platform.turns import Turns

_SMALL_BYTES = 256 << 10


class Guard:
    """Keeps other sites' pages in the user's browser from the server.

    Without credentials the host must be loopback too, or a site could point its own name there.
    """

    def __init__(self, app: ASGIApp, settings: Settings, any_host: bool) -> None:
        self._app = app
        self._any_host = any_host
        self._settings = settings
        self._turns = Turns()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
        elif cause := self._foreign(Headers(scope=scope)):
            await problem(403, cause)(scope, receive, send)
        elif "\0" in scope["path"] or b"%00" in scope["query_string"]:
            await problem(400, "the address holds a null character")(scope, receive, send)
        else:
            async with AsyncExitStack() as turn:
                await self._app(scope, self._limited(scope, receive, turn), send)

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

    def _limited(self, scope: Scope, receive: Receive, turn: AsyncExitStack) -> Receive:
        """Parsing holds the interpreter, and takes up to 30 times a body's size in memory."""
        headers = Headers(scope=scope)
        size = int(headers.get("content-length", 0))
        received = values = structures = 0
        has_turn = False

        async def receive_limited() -> Message:
            nonlocal size, received, values, structures, has_turn
            is_upload = _is_upload(scope, headers)
            limit = self._settings.max_upload_bytes if is_upload else self._json_limit(scope)
            _check(size, limit, "bytes")
            if size > _SMALL_BYTES and not (is_upload or has_turn):
                has_turn = True
                await turn.enter_async_context(self._turns.take())
            message = await receive()
            received += len(chunk := message.get("body", b""))
            _check(size := max(size, received), limit, "bytes")
            if not is_upload:
                _check(values := values + chunk.count(b","), MOST_VALUES, "values")
                structures += sum(map(chunk.count, b"[{:"))
                _check(structures, MOST_STRUCTURES, "lists, objects and fields")
            return message

        return receive_limited

    def _json_limit(self, scope: Scope) -> int:
        bound = bound_of(getattr(scope.get("route"), "name", ""))
        return (bound and bound.body_bytes) or self._settings.max_json_bytes


def _check(count: int, limit: int, what: str) -> None:
    # FastAPI would report any other exception as a body that cannot be parsed.
    if count > limit:
        raise HTTPException(413, f"the body is larger than the limit of {limit:,} {what}")


def _is_upload(scope: Scope, headers: Headers) -> bool:
    """Only a form's parts go to disk. Any other route, known by now, reads its body into memory."""
    body = getattr(scope.get("route"), "body_field", None)
    takes_form = body is not None and isinstance(body.field_info, Form)
    return takes_form and headers.get("content-type", "").startswith("multipart/form-data")
