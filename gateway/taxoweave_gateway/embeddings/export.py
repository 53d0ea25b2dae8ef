"""Models, leaderboards and evaluations as files."""

import asyncio
from collections.abc import Sequence
from operator import attrgetter
from shutil import copyfileobj
from tempfile import TemporaryFile
from typing import IO

from taxoweave_gateway.embeddings.schemas.training import MODEL_FORMATS
from taxoweave_gateway.embeddings.schemas.vec2best import Evaluation
from taxoweave_gateway.gateway import Gateway
from taxoweave_gateway.runs.kinds import Exporter
from taxoweave_gateway.runs.results import result_of
from taxoweave_gateway.runs.schemas import Member, Run
from taxoweave_shared.contracts.embeddings.selection import Rating
from taxoweave_shared.contracts.embeddings.words import EXPORT, Export, ModelSettings
from taxoweave_shared.errors import Conflict
from taxoweave_shared.formats.tables import write_table
from taxoweave_shared.platform.http.service import new_id
from taxoweave_shared.platform.store import holds
from taxoweave_shared.platform.store.artifacts import Store


def or_model(export: Exporter) -> Exporter:
    """Where a run has made or chosen a word model, a model's format asks for that."""

    async def either(run: Run, format: str, gateway: Gateway) -> bytes | IO[bytes]:
        if format in MODEL_FORMATS and (model := result_of(run).model):
            return await model_file(model, format, gateway)
        return await export(run, format, gateway)

    return either


async def export_leaderboard(run: Run, format: str, gateway: Gateway) -> bytes:
    return await asyncio.to_thread(_leaderboard, result_of(run).leaderboard, format)


async def export_tuning(run: Run, format: str, gateway: Gateway) -> bytes:
    """The encoder itself stays in the library."""
    row = result_of(run).encoder, run.request["encoder"], run.request["taxonomy"]
    return await asyncio.to_thread(
        write_table, ("encoder", "tuned_from", "taxonomy"), [row], format
    )


async def export_evaluation(run: Run, format: str, gateway: Gateway) -> bytes:
    report = await asyncio.to_thread(evaluation_of, run, gateway.work.store)
    return await asyncio.to_thread(_evaluation, report, format)


async def model_file(model: str, format: str, gateway: Gateway) -> IO[bytes]:
    """The file is made for a task, which ends once it is copied. It may not fit in memory."""
    task, store = new_id("task", None, model), gateway.work.store
    try:
        request = Export(model=model, format=MODEL_FORMATS[format])
        exported = await gateway.flow(task).call(EXPORT, request)
        return await asyncio.to_thread(_copy, store, exported.file)
    finally:
        await asyncio.to_thread(holds.release, store, task)
        await asyncio.to_thread(gateway.cleaner.free)
        await gateway.runtime.tidy(everywhere=True)


def _copy(store: Store, artifact: str) -> IO[bytes]:
    """A file with no name, which goes when it is closed."""
    copy = TemporaryFile()  # noqa: SIM115
    with store.path("file", artifact).open("rb") as file:
        copyfileobj(file, copy)
    copy.seek(0)
    return copy


def _evaluation(report: Evaluation, format: str) -> bytes:
    """A row for each model and score, PCE first."""
    header = "model", "task", "set", "metric", "value", "covered", "total", "explained_variance"
    explained: dict[str, float] = dict(report.explained_variance.items())
    overall = (
        (model.name, "PCE", None, name, value, None, None, explained.get(name))
        for model in report.models
        for name, value in model.pce.items()
    )
    scores = (
        (model.name, *score.model_dump().values(), None)
        for model in report.models
        for score in model.scores
    )
    return write_table(header, [*overall, *scores], format)


def _leaderboard(members: Sequence[Member], format: str) -> bytes:
    columns = (*Rating.model_fields, "share", "model", "error")
    rows = ((*each.settings.model_dump().values(), *attrgetter(*columns)(each)) for each in members)
    return write_table((*ModelSettings.model_fields, *columns), rows, format)


def evaluation_of(run: Run, store: Store) -> Evaluation:
    if not (artifact := result_of(run).evaluation):
        raise Conflict(f"this {run.kind} rated no models on benchmarks")
    return Evaluation.model_validate_json(store.path("evaluation", artifact).read_bytes())
