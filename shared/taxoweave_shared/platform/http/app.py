"""The FastAPI app that the gateway and each service start from."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping, Sequence
from contextlib import nullcontext
from functools import cache
from importlib.metadata import version
from typing import Annotated, Any

from fastapi import Depends, FastAPI, Request
from fastapi.dependencies.utils import get_flat_params
from fastapi.responses import PlainTextResponse, Response
from fastapi_offline import FastAPIOffline
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from taxoweave_shared.errors import InvalidInput, Unavailable
from taxoweave_shared.platform import metrics
from taxoweave_shared.platform.http import housekeeping, problems
from taxoweave_shared.platform.http.bounds import bound_of
from taxoweave_shared.platform.http.openapi import completed
from taxoweave_shared.platform.runtime import Runtime
from taxoweave_shared.platform.turns import Turns

_READY_SECONDS = 5
OPENAPI_OPTIONS: dict[str, Any] = {
    "version": version("taxoweave"),
    "responses": problems.documented(),
    "generate_unique_id_function": lambda route: route.name,
    "separate_input_output_schemas": False,
}
ANY_PARAMETERS = {"x-ignores-unknown-parameters": True}
"""The `openapi_extra` of a route whose clients are not ours to correct."""


async def _runtime(request: Request) -> Runtime:
    runtime: Runtime = request.app.state.runtime
    return runtime


CurrentRuntime = Annotated[Runtime, Depends(_runtime)]


def new_app(
    title: str,
    description: str,
    tags: Mapping[str, str],
    runtime: Runtime,
    checks: Sequence[Callable[[], Awaitable[object]]] = (),
) -> FastAPI:
    """`tags` describe the groups of routes, in order. `checks` are what else readiness needs."""
    app = FastAPIOffline(
        title=title,
        description=description,
        redoc_url=None,
        dependencies=[Depends(_refuse_unknown_parameters), Depends(_take_turn, scope="function")],
        **OPENAPI_OPTIONS,
    )
    app.state.runtime, app.state.turns = runtime, Turns()
    written, tags = app.openapi, {**tags, "status": "Probes and metrics, for monitoring."}
    app.openapi = cache(lambda: completed(written(), tags))  # type: ignore[method-assign]
    problems.handle_errors(app)

    @app.get("/healthz", tags=["status"])
    async def check_health() -> dict[str, str]:
        """Answers once the server can take work."""
        return {"status": "ok"}

    @app.get("/readyz", tags=["status"])
    async def check_readiness() -> dict[str, str]:
        """Answers 503, with the cause, unless the database, the store and the services do.

        A server whose disk is full is not ready either, though it still reads and deletes.
        """
        if runtime.reserve.is_needed:
            raise Unavailable("the server's disk is full: delete runs or corpora, or enlarge it")
        try:
            async with asyncio.timeout(_READY_SECONDS):
                await asyncio.to_thread(runtime.work.store.objects.keys, "format")
                await runtime.queue.waiting(next(iter(runtime.queue.served)))
                await asyncio.gather(*(check() for check in checks))
        except TimeoutError:
            raise Unavailable("the database, the store or a service does not answer") from None
        return {"status": "ready"}

    @app.get("/metrics", tags=["status"], response_class=PlainTextResponse)
    async def get_metrics() -> Response:
        """This process's metrics, for Prometheus."""
        for queue in runtime.queue.served:
            metrics.JOBS_QUEUED.labels(queue).set(await runtime.queue.waiting(queue))
        return Response(generate_latest(), media_type=CONTENT_TYPE_LATEST)

    app.include_router(housekeeping.router)
    app.add_middleware(housekeeping.AroundDeletion, runtime=runtime)
    return app


async def _take_turn(request: Request) -> AsyncIterator[None]:
    bound = bound_of(request.scope["route"].name)
    async with request.app.state.turns.take() if bound and bound.takes_turns else nullcontext():
        yield


async def _refuse_unknown_parameters(request: Request) -> None:
    """A misspelt option would otherwise be ignored without a word."""
    if request.query_params and request.scope["route"].openapi_extra != ANY_PARAMETERS:
        known = {field.alias for field in get_flat_params(request.scope["route"].dependant)}
        if unknown := sorted(request.query_params.keys() - known):
            raise InvalidInput(f"unknown query parameter: {', '.join(unknown)}")
