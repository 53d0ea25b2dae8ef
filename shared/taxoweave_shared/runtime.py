"""What the apps of one process share: settings, the job queue and the child processes."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager

from taxoweave_shared.contracts.base import Contract, Result
from taxoweave_shared.jobs.database import JobDatabase
from taxoweave_shared.jobs.queue import JobQueue
from taxoweave_shared.jobs.work import Work
from taxoweave_shared.jobs.workers import Workers
from taxoweave_shared.settings import Settings
from taxoweave_shared.store import holds
from taxoweave_shared.store.artifacts import ids_in


class Runtime:
    def __init__(self, settings: Settings, workers: Workers, keeps_uploads: bool = False) -> None:
        """A service alone has no catalog to name its uploads, so it holds them in the store."""
        self._keeps_uploads = keeps_uploads
        self.settings = settings
        self.work = Work(settings)
        self.work.store.claim()
        self.queue = JobQueue()
        self.workers = workers
        self.cores = asyncio.Semaphore(settings.cores)
        """Held by each job that computes, whichever service it belongs to."""
        self.lifespans: list[Callable[[], AbstractAsyncContextManager[None]]] = []
        """What the hosted apps need done once the queue runs, and undone before it stops."""
        self._requests = asyncio.Semaphore(settings.cores)

    async def offload(self, handler: str, request: Contract, result: type[Result]) -> Result:
        """Run a handler in a child while a client waits, without queueing behind long jobs."""
        async with self._requests:
            answer = await self.workers.run(handler, request.model_dump(mode="json"))
        if self._keeps_uploads:
            await asyncio.to_thread(holds.hold, self.work.store, holds.KEPT, ids_in(answer))
        return result.model_validate(answer)

    @asynccontextmanager
    async def running(self, job_database: JobDatabase) -> AsyncIterator[None]:
        async with AsyncExitStack() as stack:
            stack.push_async_callback(self.workers.close)
            await self.workers.warm()
            await stack.enter_async_context(self.queue.running(job_database))
            for lifespan in self.lifespans:
                await stack.enter_async_context(lifespan())
            yield
