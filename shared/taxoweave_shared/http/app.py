"""The FastAPI app that the gateway and each service start from."""

from importlib.metadata import version
from typing import Annotated

from fastapi import Depends, FastAPI, Request
from fastapi.dependencies.utils import get_flat_params
from fastapi.responses import FileResponse
from fastapi_offline import FastAPIOffline

from taxoweave_shared.errors import InvalidInput
from taxoweave_shared.http import problems
from taxoweave_shared.http.guard import Guard
from taxoweave_shared.runtime import Runtime


async def _runtime(request: Request) -> Runtime:
    runtime: Runtime = request.app.state.runtime
    return runtime


CurrentRuntime = Annotated[Runtime, Depends(_runtime)]


def new_app(title: str, description: str, runtime: Runtime) -> FastAPI:
    app = FastAPIOffline(
        title=title,
        description=description,
        version=version("taxoweave"),
        redoc_url=None,
        responses=problems.documented(),
        dependencies=[Depends(_refuse_unknown_parameters)],
        generate_unique_id_function=lambda route: route.name,
        separate_input_output_schemas=False,
    )
    app.state.runtime = runtime
    app.add_middleware(Guard, settings=runtime.settings)
    problems.handle_errors(app)

    @app.get("/healthz", tags=["status"])
    async def check_health() -> dict[str, str]:
        """Answers once the server can take work."""
        return {"status": "ok"}

    @app.get(
        "/v1/artifacts/{id}",
        tags=["artifacts"],
        response_class=FileResponse,
        responses={200: {"content": {"application/octet-stream": {}}}},
    )
    def download_artifact(id: str) -> FileResponse:
        """An artifact as it is stored: suggestions and terms are JSON, arrays safetensors."""
        path = runtime.work.store.path(id.partition("_")[0], id)
        return FileResponse(path, media_type="application/octet-stream")

    return app


async def _refuse_unknown_parameters(request: Request) -> None:
    """A misspelt option would otherwise be ignored without a word."""
    if request.query_params:
        known = {field.alias for field in get_flat_params(request.scope["route"].dependant)}
        if unknown := sorted(request.query_params.keys() - known):
            raise InvalidInput(f"unknown query parameter: {', '.join(unknown)}")
