"""Jobs that a quick question needs done first, outside any run."""

import asyncio
import time
from collections.abc import Callable
from typing import Any, NamedTuple
from uuid import uuid4

from taxoweave_gateway.runs.flow import Flow
from taxoweave_shared.contracts.base import Contract, Operation, Request, Result
from taxoweave_shared.platform.jobs.work import Work
from taxoweave_shared.platform.store import holds, records
from taxoweave_shared.platform.store.artifacts import ids_in

_REMEMBERED = 128


class _Job(NamedTuple):
    task: asyncio.Task[Any]
    started: float


class JobCache:
    """Results are remembered, or each question would wait for a place in the service's queue.

    A job outside a run expires. So it is asked for again when half of its time has gone, which
    finds its result and renews it, and also when what it made was deleted or is damaged.
    """

    def __init__(self, new_flow: Callable[[str], Flow], work: Work) -> None:
        self._new_flow, self._work = new_flow, work
        self._jobs: dict[str, _Job] = {}

    async def call(
        self,
        operation: Operation[Request, Result],
        request: Request,
        fingerprint: str = "",
        owner: object = None,
    ) -> Result:
        """Callers share one job, which goes on when they stop waiting.

        `fingerprint` stands for what the result depends on beside the request. If `owner` is an
        artifact's id, what the job makes does not expire while that stays.
        """
        key = records.name_of([operation.path, fingerprint, request.model_dump_json()])
        job = self._jobs.get(key)
        if job and job.task.done() and not await asyncio.to_thread(self._still_holds, job):
            self._forget(key, job)
        if not (job := self._jobs.get(key)):
            if len(self._jobs) >= _REMEMBERED:
                del self._jobs[next(iter(self._jobs))]
            task = asyncio.create_task(self._perform(operation, request, owner))
            job = self._jobs[key] = _Job(task, time.time())
        result: Result = await asyncio.shield(job.task)
        return result

    async def _perform(
        self, operation: Operation[Request, Result], request: Request, owner: object
    ) -> Result:
        result = await self._new_flow(str(uuid4())).call(operation, request)
        if isinstance(owner, str):
            await asyncio.to_thread(holds.hold, self._work.store, owner, _made(result))
        return result

    def _still_holds(self, job: _Job) -> bool:
        return (
            time.time() - job.started < self._work.settings.expiry_seconds / 2
            and not (job.task.cancelled() or job.task.exception())
            and all(map(self._is_there, _made(job.task.result())))
        )

    def _is_there(self, artifact: str) -> bool:
        store = self._work.store
        # To check a bucket's bytes, the gateway would have to fetch what only a service reads.
        return store.exists(artifact) if store.url else store.is_sound(artifact)

    def _forget(self, key: str, job: _Job) -> None:
        if self._jobs.get(key) is job:
            del self._jobs[key]


def _made(result: Contract) -> set[str]:
    return ids_in(result.model_dump(mode="json"))
