"""A service's operations as routes. The gateway serves the same ones and passes them on."""

from functools import reduce
from inspect import getdoc
from operator import or_
from typing import Annotated, Any, Protocol

from fastapi import APIRouter, Header, Query, Response
from pydantic import create_model

from taxoweave_shared.contracts.base import Operation, Request, Result, Service
from taxoweave_shared.contracts.jobs import Job
from taxoweave_shared.platform.jobs.workers import Json

IdempotencyKey = Annotated[
    str | None,
    Header(max_length=200, description="The same request with the same key is started only once."),
]
Wait = Annotated[float, Query(ge=0, le=30, description="Seconds to wait for the work to end.")]


class Backend(Protocol):
    """Where operations are carried out: in this process, or by a service over HTTP."""

    async def answer(
        self, operation: Operation[Request, Result], request: Request
    ) -> Result | Response: ...

    async def submit(
        self, operation: Operation[Request, Result], request: Request, key: str | None
    ) -> Job[Json]: ...

    async def job(self, job: str, wait: float = 0) -> Job[Json]: ...

    async def cancel(self, job: str) -> Job[Json]: ...


def operation_routes(service: Service, backend: Backend) -> APIRouter:
    router = APIRouter(tags=[service.name])
    for operation in service.operations:
        _add_operation(router, operation, backend)
    results = reduce(or_, (each.result for each in service.operations if each.is_job))
    any_job = create_model(f"{service.name.title()}Job", __base__=_job_of(results))
    shape: dict[str, Any] = {"response_model": None, "responses": {200: {"model": any_job}}}
    jobs = f"/v1/{service.name}/jobs/{{id}}"

    @router.get(jobs, name=f"get_{service.name}_job", **shape)
    async def get_job(id: str, wait: Wait = 0) -> Job[Json]:
        """A job's status and progress, and its result or error once it has ended."""
        return await backend.job(id, wait)

    @router.post(f"{jobs}/cancel", name=f"cancel_{service.name}_job", **shape)
    async def cancel_job(id: str) -> Job[Json]:
        """Stop a job. One that has ended stays as it is."""
        return await backend.cancel(id)

    return router


def _add_operation(router: APIRouter, operation: Operation[Any, Any], backend: Backend) -> None:
    async def call(request: Any) -> Any:
        return await backend.answer(operation, request)

    async def submit(request: Any, idempotency_key: IdempotencyKey = None) -> Any:
        return (await backend.submit(operation, request, idempotency_key)).model_dump()

    endpoint = submit if operation.is_job else call
    endpoint.__annotations__["request"] = operation.request
    router.post(
        operation.path,
        name=f"{operation.service}_{operation.name}".replace("-", "_"),
        summary=operation.name.replace("-", " ").capitalize(),
        description=getdoc(operation.request),
        status_code=202 if operation.is_job else 200,
        response_model=_job_of(operation.result) if operation.is_job else operation.result,
    )(endpoint)


def _job_of(result: Any) -> Any:
    return Job[result]
