"""What the apps of one process share: settings, the job queue and the child processes."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager
from typing import get_type_hints

from taxoweave_shared.contracts.base import Contract, Request, Result
from taxoweave_shared.platform.jobs.database import JobDatabase
from taxoweave_shared.platform.jobs.queue import JobQueue
from taxoweave_shared.platform.jobs.work import Work
from taxoweave_shared.platform.jobs.workers import Workers
from taxoweave_shared.platform.settings import Settings
from taxoweave_shared.platform.store import holds
from taxoweave_shared.platform.store.artifacts import ids_in
from taxoweave_shared.platform.turns import Turns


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
        self.turns = Turns()
        """Taken by each quick operation, whichever service it belongs to."""
        self.lifespans: list[Callable[[], AbstractAsyncContextManager[None]]] = []
        """What the hosted apps need done once the queue runs, and undone before it stops."""
        self._requests = asyncio.Semaphore(settings.cores)

    async def offload(self, handler: Callable[[Request, Work], Result], request: Request) -> Result:
        """Run a handler in a child while a client waits, without queueing behind long jobs."""
        name = f"{handler.__module__}:{handler.__qualname__}"
        result: type[Result] = get_type_hints(handler)["return"]
        return await self.offload_named(name, request, result)

    async def offload_named(self, handler: str, request: Contract, result: type[Result]) -> Result:
        """The same for `module:function`, whose heavy imports only the child should make."""
        async with self._requests:
            answer = await self.workers.run(handler, request.model_dump(mode="json"))
        if self._keeps_uploads:
            await asyncio.to_thread(holds.hold, self.work.store, holds.KEPT, ids_in(answer))
        return result.model_validate(answer)

    @asynccontextmanager
    async def running(self, job_database: JobDatabase) -> AsyncIterator[None]:
        async with AsyncExitStack() as stack:
            stack.push_async_callback(self.workers.aclose)
            await self.workers.warm()
            await stack.enter_async_context(self.queue.running(job_database))
            for lifespan in self.lifespans:
                await stack.enter_async_context(lifespan())
            yield
