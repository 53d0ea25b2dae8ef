"""Jobs that a quick question needs done first, outside any run."""

import asyncio
from collections.abc import Callable
from typing import Any
from uuid import uuid4

from taxoweave_gateway.runs.flow import Flow
from taxoweave_shared.contracts.base import Operation, Request, Result

_REMEMBERED = 128


class JobCache:
    """Results are remembered, or each question would wait for a place in the service's queue.

    They cannot go stale: what a job makes outside a run is never freed.
    """

    def __init__(self, new_flow: Callable[[str], Flow]) -> None:
        self._new_flow = new_flow
        self._jobs: dict[tuple[str, str], asyncio.Task[Any]] = {}

    async def call(
        self, operation: Operation[Request, Result], request: Request, fingerprint: str = ""
    ) -> Result:
        """Callers share one job, which goes on when they stop waiting.

        `fingerprint` stands for what the result depends on beside the request.
        """
        key = operation.path + fingerprint, request.model_dump_json()
        if key not in self._jobs:
            if len(self._jobs) >= _REMEMBERED:
                del self._jobs[next(iter(self._jobs))]
            job = self._new_flow(str(uuid4())).call(operation, request)
            self._jobs[key] = asyncio.create_task(job)
        try:
            result: Result = await asyncio.shield(self._jobs[key])
        except Exception:
            self._jobs.pop(key, None)
            raise
        return result
