"""Makes a service out of its operations and a handler for each."""

import asyncio
import hashlib
from collections.abc import Mapping
from pkgutil import resolve_name
from typing import Any
from uuid import uuid4

from fastapi import FastAPI

from taxoweave_shared.contracts.base import Operation, Request, Result, Service
from taxoweave_shared.contracts.jobs import Job
from taxoweave_shared.errors import NotFound
from taxoweave_shared.http import uploads
from taxoweave_shared.http.app import new_app
from taxoweave_shared.http.operations import operation_routes
from taxoweave_shared.jobs.workers import Json, Report
from taxoweave_shared.runtime import Runtime

Handlers = Mapping[Operation[Any, Any], str]
"""Each operation's `module:function`, which is imported only when and where it runs."""


def service_app(service: Service, handlers: Handlers, runtime: Runtime) -> FastAPI:
    app = new_app(f"Taxoweave {service.name}", service.description, runtime)
    app.include_router(operation_routes(service, _Local(service, handlers, runtime)))
    app.include_router(uploads.router)
    return app


class _Local:
    def __init__(self, service: Service, handlers: Handlers, runtime: Runtime) -> None:
        self._name = service.name
        self._handlers = {operation.name: handlers[operation] for operation in service.operations}
        self._runtime = runtime
        runtime.queue.serve(service.name, self._perform, runtime.settings.cores)

    async def call(self, operation: Operation[Request, Result], request: Request) -> Result:
        def handle() -> Result:
            result: Result = resolve_name(self._handlers[operation.name])(
                request, self._runtime.work
            )
            return result

        return await asyncio.to_thread(handle)

    async def submit(
        self, operation: Operation[Request, Result], request: Request, key: str | None
    ) -> Job[Json]:
        job = new_id(self._name, key, operation.name + request.model_dump_json())
        recipe = {
            "service": self._name,
            "operation": operation.name,
            "version": operation.version,
            "request": request.model_dump(mode="json"),
        }
        await self._runtime.queue.submit(self._name, job, recipe)
        return await self.job(job)

    async def job(self, job: str, wait: float = 0) -> Job[Json]:
        return await self._runtime.queue.get(self._own(job), wait)

    async def cancel(self, job: str) -> Job[Json]:
        await self._runtime.queue.cancel(self._own(job))
        return await self.job(job)

    def _own(self, job: str) -> str:
        if not (job.startswith(f"{self._name}_") and job.isidentifier()):
            raise NotFound(f"there is no {self._name} job with the id {job!r}")
        return job

    async def _perform(self, recipe: Json, report: Report) -> Json:
        runtime, store = self._runtime, self._runtime.work.store
        result: Json | None = await asyncio.to_thread(store.recall, recipe)
        if result is None:
            handler = self._handlers[recipe["operation"]]
            async with runtime.cores:
                result = await runtime.workers.run(handler, recipe["request"], report)
            await asyncio.to_thread(store.record, recipe, result)
        return result


def new_id(prefix: str, key: str | None, request: str) -> str:
    """A fresh id, or with an idempotency key the same one each time that the request is sent."""
    digest = hashlib.sha256(f"{key or uuid4()}\n{request}".encode()).hexdigest()
    return f"{prefix}_{digest[:24]}"
