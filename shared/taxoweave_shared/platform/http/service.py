"""Makes a service out of its operations and a handler for each."""

import asyncio
import hashlib
import re
from collections.abc import Mapping
from itertools import filterfalse
from pkgutil import resolve_name
from typing import Any
from uuid import uuid4

from fastapi import FastAPI

from taxoweave_shared.contracts.base import Operation, Request, Result, Service
from taxoweave_shared.contracts.jobs import Job
from taxoweave_shared.errors import Busy, NotFound
from taxoweave_shared.platform.allowance import check_inline
from taxoweave_shared.platform.http import uploads
from taxoweave_shared.platform.http.app import new_app
from taxoweave_shared.platform.http.operations import operation_routes
from taxoweave_shared.platform.jobs.recipes import find_or_make
from taxoweave_shared.platform.jobs.workers import Json, Report
from taxoweave_shared.platform.logs import log
from taxoweave_shared.platform.runtime import Runtime
from taxoweave_shared.platform.store import holds
from taxoweave_shared.platform.store.artifacts import ids_in

Handlers = Mapping[Operation[Any, Any], str]
"""Each operation's `module:function`, which is imported only when and where it runs."""


def service_app(
    service: Service, handlers: Handlers, runtime: Runtime, fingerprints: Handlers | None = None
) -> FastAPI:
    """A job that reads files outside the store has a function in `fingerprints`, to hash them."""
    tags = {"library": "Store files, and download results.", service.name: service.description}
    app = new_app(f"Taxoweave {service.name}", service.description, tags, runtime)
    app.include_router(
        operation_routes(service, _Local(service, handlers, fingerprints or {}, runtime))
    )
    app.include_router(uploads.router)
    return app


class _Local:
    def __init__(
        self, service: Service, handlers: Handlers, fingerprints: Handlers, runtime: Runtime
    ) -> None:
        self._name = service.name
        self._handlers = {operation.name: handlers[operation] for operation in service.operations}
        self._fingerprints = {job.name: (job.request, name) for job, name in fingerprints.items()}
        self._runtime = runtime
        runtime.queue.serve(service.name, self._perform, runtime.settings.cores)

    async def answer(self, operation: Operation[Request, Result], request: Request) -> Result:
        def handle() -> Result:
            check_inline(request)
            result: Result = resolve_name(self._handlers[operation.name])(
                request, self._runtime.work
            )
            return result

        async with self._runtime.turns.take():
            return await asyncio.to_thread(handle)

    async def submit(
        self, operation: Operation[Request, Result], request: Request, key: str | None
    ) -> Job[Json]:
        queue, store = self._runtime.queue, self._runtime.work.store
        job = new_id(self._name, key, operation.name + request.model_dump_json())
        recipe = {
            "service": self._name,
            "operation": operation.name,
            "version": operation.version,
            "request": request.model_dump(mode="json"),
        }
        run = re.match(r"run_[0-9a-f]{24}\b", key or "")
        if not run and await queue.waiting(self._name) >= self._runtime.settings.max_queued:
            raise Busy(f"the {self._name} service has too many jobs queued: try again later")
        # A run holds its own inputs. A job by itself does so until it ends.
        if not run and not await asyncio.to_thread(holds.hold, store, job, ids_in(recipe)):
            await asyncio.to_thread(holds.drop, store, job)
            missing = await asyncio.to_thread(sorted, filterfalse(store.exists, ids_in(recipe)))
            raise NotFound(f"there is no artifact with the id {', '.join(missing)}")
        order = {"job": job, "recipe": recipe, "owner": run[0] if run else holds.KEPT}
        await queue.submit(self._name, job, order)
        return await self.job(job)

    async def job(self, job: str, wait: float = 0) -> Job[Json]:
        return await self._runtime.queue.get(self._own(job), wait)

    async def cancel(self, job: str) -> Job[Json]:
        await self._runtime.queue.cancel(self._own(job))
        await asyncio.to_thread(holds.drop, self._runtime.work.store, job)
        return await self.job(job)

    def _own(self, job: str) -> str:
        if not (job.startswith(f"{self._name}_") and job.isidentifier()):
            raise NotFound(f"there is no {self._name} job with the id {job!r}")
        return job

    async def _perform(self, order: Json, report: Report) -> Json:
        runtime, recipe = self._runtime, order["recipe"]

        async def make() -> Json:
            async with runtime.cores:
                log("computing", job=order["job"], operation=recipe["operation"])
                handler = self._handlers[recipe["operation"]]
                return await runtime.workers.run(handler, recipe["request"], report)

        try:
            whole = await self._fingerprinted(recipe)
            return await find_or_make(runtime.work.store, whole, order["owner"], make)
        finally:
            if order["owner"] == holds.KEPT and not runtime.queue.stopping:
                await asyncio.to_thread(holds.drop, runtime.work.store, order["job"])

    async def _fingerprinted(self, recipe: Json) -> Json:
        if recipe["operation"] not in self._fingerprints:
            return recipe
        model, function = self._fingerprints[recipe["operation"]]

        def fingerprint() -> object:
            request = model.model_validate(recipe["request"])
            return resolve_name(function)(request, self._runtime.work)

        return recipe | {"fingerprint": await asyncio.to_thread(fingerprint)}


def new_id(prefix: str, key: str | None, request: str) -> str:
    """A fresh id, or with an idempotency key the same one each time that the request is sent."""
    digest = hashlib.sha256(f"{key or uuid4()}\n{request}".encode()).hexdigest()
    return f"{prefix}_{digest[:24]}"
