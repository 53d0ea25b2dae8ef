"""Keeps the memory of several large requests from adding up, by letting few work at a time."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache

AT_ONCE = 2
TURN_SECONDS = 30
"""A request that takes longer goes on, but lets the next begin: it may only wait for a job."""


class Turns:
    def __init__(self, at_once: int = AT_ONCE, seconds: float = TURN_SECONDS) -> None:
        self._free, self._seconds = asyncio.Semaphore(at_once), seconds

    @asynccontextmanager
    async def take(self) -> AsyncIterator[None]:
        await self._free.acquire()
        release_once = cache(self._free.release)
        expiry = asyncio.get_running_loop().call_later(self._seconds, release_once)
        try:
            yield
        finally:
            expiry.cancel()
            release_once()
