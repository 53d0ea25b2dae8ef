"""Hosts one app or all five in a process. This alone imports a service."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

from fastapi import FastAPI
from filelock import FileLock, Timeout

from taxoweave_shared.contracts.base import SERVICES
from taxoweave_shared.errors import Conflict, InvalidInput
from taxoweave_shared.http.client import ServiceClient
from taxoweave_shared.http.guard import is_loopback
from taxoweave_shared.runtime import Runtime
from taxoweave_shared.settings import Settings


async def serve(role: str, host: str, port: int, settings: Settings) -> None:
    """Serve `all`, the `gateway` or one service, until a signal stops it."""
    import uvicorn

    if not is_loopback(host):
        raise InvalidInput(f"{host} is not a loopback address, and the server has no keys")
    (jobs := settings.data / "jobs").mkdir(parents=True, exist_ok=True)
    try:
        # Two servers on one job database would each resume the other's running jobs.
        lock = FileLock(jobs / f"{role}.lock", blocking=False).acquire()
    except Timeout:
        raise Conflict(f"another server is running on the data folder {settings.data}") from None
    with lock:
        runtime = Runtime(settings)
        app = _app(role, runtime, durable=True)
        app.router.lifespan_context = lambda app: runtime.running(jobs / f"{role}.sqlite")
        config = uvicorn.Config(app, host, port, access_log=False, timeout_graceful_shutdown=5)
        await uvicorn.Server(config).serve()


@asynccontextmanager
async def embedded(settings: Settings) -> AsyncIterator[FastAPI]:
    """All five apps for one command. Interrupted, it is run again and finds its finished work."""
    settings.data.mkdir(parents=True, exist_ok=True)
    runtime = Runtime(settings)
    app = _app("all", runtime, durable=False)
    with TemporaryDirectory() as folder:
        async with runtime.running(Path(folder, "jobs.sqlite")):
            yield app


def _app(role: str, runtime: Runtime, durable: bool) -> FastAPI:
    if role in SERVICES:
        app: FastAPI = import_module(f"taxoweave_{role}.app").create_app(runtime)
        return app
    from taxoweave_gateway.app import create_app

    def reach(name: str) -> FastAPI | str:
        if role == "all":
            return _app(name, runtime, durable)
        return str(getattr(runtime.settings, f"{name}_url"))

    return create_app(
        runtime, {name: ServiceClient(name, reach(name)) for name in SERVICES}, durable
    )
