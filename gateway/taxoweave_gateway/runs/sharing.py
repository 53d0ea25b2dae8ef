"""Work that several requests may ask for at once."""

import asyncio
from collections.abc import Callable, Coroutine
from typing import Any


class SharedWork:
    def __init__(self) -> None:
        self._tasks: dict[str, asyncio.Task[None]] = {}

    async def shared(self, key: str, work: Callable[[], Coroutine[Any, Any, None]]) -> None:
        """Start the work unless it is under way, and wait. It goes on if the caller leaves."""
        if key not in self._tasks or self._tasks[key].done():
            self._tasks = {each: task for each, task in self._tasks.items() if not task.done()}
            self._tasks[key] = asyncio.create_task(work())
        await asyncio.shield(self._tasks[key])
