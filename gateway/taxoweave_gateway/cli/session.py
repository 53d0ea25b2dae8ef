"""A command's conversation with the gateway."""

import asyncio
import os
from collections.abc import AsyncIterator, Callable, Coroutine, Sequence
from contextlib import AsyncExitStack, ExitStack, asynccontextmanager, suppress
from functools import wraps
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Any
from urllib.parse import quote

from rich.console import Console
from rich.progress import Progress, TimeElapsedColumn

from taxoweave_gateway.api.client import Client
from taxoweave_gateway.cli.options import protect_inputs
from taxoweave_gateway.cli.reading import Given, ReadingOptions
from taxoweave_gateway.runs.schemas import Run
from taxoweave_shared.contracts.base import Contract
from taxoweave_shared.errors import Conflict, InvalidInput, NotFound, TaxoweaveError
from taxoweave_shared.platform.jobs.workers import Workers
from taxoweave_shared.platform.settings import Settings

_MOST_PARTS = 200
"""More files than this travel as one zip: servers limit the parts of a request."""

stderr = Console(stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True)


def command(function: Callable[..., Coroutine[Any, Any, None]]) -> Callable[..., None]:
    reading = ReadingOptions(function)

    @wraps(function)
    def run(**options: Any) -> None:
        protect_inputs(options)
        asyncio.run(function(**reading.bind(options)))

    signature = reading.signature()
    annotations = {name: each.annotation for name, each in signature.parameters.items()}
    run.__dict__["__signature__"], run.__annotations__ = signature, annotations
    return run


@asynccontextmanager
async def connect(url: str | None, *preload: str, **settings: Any) -> AsyncIterator["Session"]:
    """The gateway at a URL, or else one in this process, with these settings.

    `preload` names modules that the command's first job is known to need.
    """
    async with AsyncExitStack() as stack:
        if url:
            session = Session("the gateway", url, os.environ.get("TAXOWEAVE_KEY"))
        else:
            # The first child starts now, and does its imports while this process does its own.
            workers = Workers(own := Settings(**settings))
            stack.push_async_callback(workers.close)
            await workers.warm(*preload)
            from taxoweave_gateway.launcher import embedded

            session = Session(
                "the gateway", await stack.enter_async_context(embedded(own, workers))
            )
        stack.push_async_callback(session.close)
        yield session


class Session(Client):
    async def post(self, path: str, request: Contract) -> Any:
        return (await self.request("POST", path, json=request.model_dump(mode="json"))).json()

    async def stored(self, collection: str, given: Sequence[str], **options: Any) -> dict[str, Any]:
        """The entry for files, which are uploaded now, or for the name of something stored."""
        reading = given[0].options if isinstance(given[0], Given) else {}
        missing = [name for name in given if not Path(name).exists()]
        if not missing:
            return await self._upload(collection, [Path(name) for name in given], reading | options)
        if len(given) == 1 and "/" not in given[0]:
            with suppress(NotFound):
                path = f"/v1/{collection}/{quote(given[0], safe='')}"
                entry = dict((await self.request("GET", path)).json())
                if reading:
                    stderr.print(f"{given[0]}: it is stored, so options for reading do not apply")
                return entry
        raise NotFound(f"{missing[0]}: there is no such file, and nothing stored has that name")

    async def noted(self, collection: str, given: Sequence[str], **options: Any) -> str:
        """The id of files, or a stored thing's name, once its import's notes have been shown."""
        entry = await self.stored(collection, given, **options)
        for note in entry["notes"]:
            stderr.print(f"{entry['name']}: {note}")
        return str(entry["id"]) if Path(given[0]).exists() else given[0]

    async def taxonomy(self, given: str, **options: Any) -> str:
        return await self.noted("taxonomies", [given], **options)

    async def corpus(self, given: Sequence[str], **options: Any) -> str:
        return await self.noted("corpora", given, **options)

    async def model(self, given: str) -> str:
        return await self.noted("models", [given])

    async def mappings(self, given: str) -> str:
        return await self.noted("mappings", [given])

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
            files = [("file", part) for part in _parts(paths, stack)]
            answer = await self.request("POST", f"/v1/{collection}", files=files, data=form)
        return dict(answer.json())


def _parts(paths: Sequence[Path], stack: ExitStack) -> list[tuple[str, IO[bytes]]]:
    from zipfile import ZipFile

    from taxoweave_shared.formats.files import walk

    files = [found for path in paths for found in walk(path)]
    if not files:
        raise InvalidInput(f"{paths[0]}: there is no file in it")
    if len(files) <= _MOST_PARTS:
        return [(file.name, stack.enter_context(file.open("rb"))) for _, file in files]
    packed = stack.enter_context(TemporaryFile())  # noqa: SIM115
    with ZipFile(packed, "w", strict_timestamps=False) as archive:
        for at, (name, file) in enumerate(files):
            archive.write(file, f"{at:06}/{name}")
    packed.seek(0)
    return [(f"{paths[0].stem}.zip", packed)]
