"""What the apps of one process share: settings, the job queue and the child processes."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager
from pathlib import Path

from taxoweave_shared.contracts.base import Contract, Result
from taxoweave_shared.jobs.queue import JobQueue
from taxoweave_shared.jobs.work import Work
from taxoweave_shared.jobs.workers import Workers
from taxoweave_shared.settings import Settings


class Runtime:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.work = Work(settings)
        self.queue = JobQueue()
        self.workers = Workers(settings)
        self.cores = asyncio.Semaphore(settings.cores)
        """Held by each job that computes, whichever service it belongs to."""
        self.lifespans: list[Callable[[], AbstractAsyncContextManager[None]]] = []
        """What the hosted apps need done once the queue runs, and undone before it stops."""
        self._requests = asyncio.Semaphore(settings.cores)

    async def offload(self, handler: str, request: Contract, result: type[Result]) -> Result:
        """Run a handler in a child while a client waits, without queueing behind long jobs."""
        async with self._requests:
            answer = await self.workers.run(handler, request.model_dump(mode="json"))
        return result.model_validate(answer)

    @asynccontextmanager
    async def running(self, job_database: Path) -> AsyncIterator[None]:
        async with AsyncExitStack() as stack:
            stack.push_async_callback(self.workers.close)
            await self.workers.warm()
            await stack.enter_async_context(self.queue.running(job_database))
            for lifespan in self.lifespans:
                await stack.enter_async_context(lifespan())
            yield
