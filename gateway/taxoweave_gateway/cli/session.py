"""A command's conversation with the gateway."""

import asyncio
import os
from collections.abc import AsyncIterator, Callable, Coroutine, Sequence
from contextlib import AsyncExitStack, ExitStack, asynccontextmanager, suppress
from functools import wraps
from pathlib import Path
from typing import Any
from urllib.parse import quote

from rich.console import Console
from rich.progress import Progress, TimeElapsedColumn

from taxoweave_gateway.schemas.runs import Run
from taxoweave_shared.contracts.base import Contract
from taxoweave_shared.errors import Conflict, InvalidInput, NotFound, TaxoweaveError
from taxoweave_shared.http.client import Client
from taxoweave_shared.settings import Settings

stderr = Console(stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True)


def command(function: Callable[..., Coroutine[Any, Any, None]]) -> Callable[..., None]:
    @wraps(function)
    def run(**options: Any) -> None:
        asyncio.run(function(**options))

    return run


@asynccontextmanager
async def connect(url: str | None) -> AsyncIterator["Session"]:
    """The gateway at a URL, or else one in this process."""
    async with AsyncExitStack() as stack:
        if url:
            session = Session("the gateway", url, os.environ.get("TAXOWEAVE_KEY"))
        else:
            from taxoweave_gateway.launcher import embedded

            session = Session("the gateway", await stack.enter_async_context(embedded(Settings())))
        stack.push_async_callback(session.close)
        yield session


class Session(Client):
    async def post(self, path: str, request: Contract) -> Any:
        return (await self.request("POST", path, json=request.model_dump(mode="json"))).json()

    async def stored(self, collection: str, given: Sequence[str], **options: Any) -> dict[str, Any]:
        """The entry for files, which are uploaded now, or for the name of something stored."""
        missing = [name for name in given if not Path(name).exists()]
        if not missing:
            return await self._upload(collection, [Path(name) for name in given], options)
        if len(given) == 1 and "/" not in given[0]:
            with suppress(NotFound):
                path = f"/v1/{collection}/{quote(given[0], safe='')}"
                return dict((await self.request("GET", path)).json())
        raise NotFound(f"{missing[0]}: there is no such file, and nothing stored has that name")

    async def taxonomy(self, given: str, **options: Any) -> str:
        entry = await self.stored("taxonomies", [given], **options)
        for note in entry["notes"]:
            stderr.print(f"{entry['name']}: {note}")
        return str(entry["id"])

    async def corpus(self, given: Sequence[str], **options: Any) -> str:
        return str((await self.stored("corpora", given, **options))["id"])

    async def model(self, given: str) -> str:
        entry = await self.stored("models", [given])
        for note in entry["notes"]:
            stderr.print(f"{entry['name']}: {note}")
        return str(entry["id"])

    async def run(self, path: str, request: Contract) -> Run:
        """Start a run and show its progress until it has succeeded."""
        run = Run(**await self.post(path, request))
        try:
            run = await self._follow(run)
        except asyncio.CancelledError:
            with suppress(TaxoweaveError):
                await self.request("POST", f"/v1/runs/{run.id}/cancel")
            raise
        if run.result is None:
            raise run.error.to_error() if run.error else Conflict("the run was cancelled")
        for note in run.result.notes:
            stderr.print(note)
        return run

    async def export(self, run: Run, out: Path, format: str) -> None:
        answer = await self.request("GET", f"/v1/runs/{run.id}/export", params={"format": format})
        out.write_bytes(answer.content)

    async def _follow(self, run: Run) -> Run:
        columns = *Progress.get_default_columns()[:3], TimeElapsedColumn()
        with Progress(
            *columns, console=stderr, transient=True, disable=not stderr.is_terminal
        ) as bar:
            task = bar.add_task("Queued", total=1)
            while not run.status.is_final:
                stage = run.stage
                answer = await self.request("GET", f"/v1/runs/{run.id}", params={"wait": 0.4})
                run = Run.model_validate_json(answer.content)
                bar.update(task, completed=run.progress, description=run.stage or "Queued")
                if bar.disable and run.stage not in ("", stage):
                    stderr.print(f"{run.progress:4.0%} {run.stage}")
        return run

    async def _upload(
        self, collection: str, paths: Sequence[Path], options: dict[str, Any]
    ) -> dict[str, Any]:
        form = {name: value for name, value in options.items() if value is not None}
        if paths[0].is_dir():
            form.setdefault("name", paths[0].resolve().name)
        with ExitStack() as stack:
            files = [
                ("file", (file.name, stack.enter_context(file.open("rb"))))
                for path in paths
                for file in _files(path)
            ]
            answer = await self.request("POST", f"/v1/{collection}", files=files, data=form)
        return dict(answer.json())


def _files(path: Path) -> list[Path]:
    from taxoweave_shared.formats.files import walk

    if files := [file for _, file in walk(path)]:
        return files
    raise InvalidInput(f"{path}: there is no file in it")
