"""Gives each request an id, a line in the log and a place in the metrics."""

import logging
import re
import time
from http import HTTPMethod
from uuid import uuid4

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from taxoweave_shared.platform import metrics
from taxoweave_shared.platform.logs import REQUEST_ID_HEADER, log, request_id

_KEY = re.compile(r"(?<=/key/)[^/]+|tw_[\w-]{20,}")
"""Where a key belongs in a path, and an issued one that was put anywhere else."""


class Observer:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        given = Headers(scope=scope).get(REQUEST_ID_HEADER, "")
        request_id.set(given if re.fullmatch(r"[A-Za-z0-9._-]{1,64}", given) else uuid4().hex)
        status, start = 500, time.perf_counter()

        async def send_with_id(message: Message) -> None:
            nonlocal status
            if message["type"] == "http.response.start":
                status = message["status"]
                MutableHeaders(scope=message)[REQUEST_ID_HEADER] = request_id.get()
            await send(message)

        try:
            await self._app(scope, receive, send_with_id)
        finally:
            _record(scope, status, time.perf_counter() - start)


def _record(scope: Scope, status: int, seconds: float) -> None:
    # Labels come from fixed sets, or a client could make series without end.
    method = scope["method"] if scope["method"] in HTTPMethod.__members__ else "other"
    route = getattr(scope.get("route"), "path", "other")
    metrics.REQUESTS.labels(method, route, status).inc()
    metrics.REQUEST_SECONDS.labels(method, route).observe(seconds)
    level = logging.DEBUG if method == "GET" and status < 400 else logging.INFO
    log(
        "request",
        level,
        method=method,
        path=_KEY.sub("KEY", scope["path"]),
        status=status,
        seconds=round(seconds, 4),
    )
