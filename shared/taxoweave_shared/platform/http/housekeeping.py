"""Routes for stored artifacts, and what goes on around every deletion."""

from fastapi import APIRouter
from fastapi.responses import FileResponse
from starlette.requests import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from taxoweave_shared.errors import Conflict, NotFound
from taxoweave_shared.platform.runtime import Runtime
from taxoweave_shared.platform.store import holds
from taxoweave_shared.platform.store.artifacts import RECENT, Store

router = APIRouter(prefix="/v1/artifacts/{id}", tags=["library"])


@router.get(
    "", response_class=FileResponse, responses={200: {"content": {"application/octet-stream": {}}}}
)
def download_artifact(id: str, request: Request) -> FileResponse:
    """An artifact as it is stored: suggestions and terms are JSON, arrays safetensors."""
    path = _store_with(id, request).path(id.partition("_")[0], id)
    return FileResponse(path, media_type="application/octet-stream")


@router.post("/keep", status_code=204)
def keep_artifact(id: str, request: Request) -> None:
    """Keep what a job outside any run has made, until it is deleted. Otherwise it expires."""
    if not holds.keep(_store_with(id, request), id):
        raise NotFound(f"the artifact {id!r} has just expired")


@router.delete("", status_code=204)
def delete_artifact(id: str, request: Request) -> None:
    """Stop keeping an artifact that was uploaded straight to a service, or kept on request."""
    store = _store_with(id, request)
    if not store.objects.exists(f"hold/{holds.KEPT}/{id}"):
        raise Conflict("it is not kept by itself: it goes with its name, its run or its job")
    for owner in holds.KEPT, RECENT:
        holds.release(store, owner, [id])
    request.app.state.runtime.sweep()


def _store_with(artifact: str, request: Request) -> Store:
    """Asks the store itself, since this machine may still have a copy of what was deleted."""
    runtime: Runtime = request.app.state.runtime
    if not runtime.work.store.exists(artifact) or runtime.is_withdrawn(artifact):
        raise NotFound(f"there is no {artifact.partition('_')[0]} with the id {artifact!r}")
    return runtime.work.store


class AroundDeletion:
    """Makes room for a deletion on a full disk, and answers once its copies are gone too."""

    def __init__(self, app: ASGIApp, runtime: Runtime) -> None:
        self._app, self._runtime = app, runtime

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") != "DELETE" or scope["path"].endswith("/v1/session"):
            await self._app(scope, receive, send)
            return

        async def send_when_tidy(message: Message) -> None:
            if message["type"] == "http.response.start" and message["status"] < 300:
                await self._runtime.tidy(everywhere=True)
            await send(message)

        async with self._runtime.room():
            await self._app(scope, receive, send_when_tidy)
