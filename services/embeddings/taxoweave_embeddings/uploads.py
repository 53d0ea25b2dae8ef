"""Word vectors or benchmark files in, an id out."""

from pathlib import Path
from typing import Annotated

from fastapi import APIRouter, Query, UploadFile

from taxoweave_shared.contracts.base import Contract
from taxoweave_shared.contracts.embeddings.vec2best import BenchmarksSummary
from taxoweave_shared.contracts.embeddings.words import ModelSummary
from taxoweave_shared.platform.http.app import CurrentRuntime
from taxoweave_shared.platform.http.uploads import Multipart, Upload, received

router = APIRouter(prefix="/v1", tags=["library"])
Keep = Annotated[bool, Query(description="Keep it until it is deleted. Otherwise it expires.")]


class ModelUpload(Contract):
    file: UploadFile


class ModelImport(Contract):
    path: Path


class BenchmarksImport(Contract):
    paths: list[Path]


@router.post("/models", status_code=201)
async def upload_model(
    form: Annotated[ModelUpload, Multipart], runtime: CurrentRuntime, keep: Keep = True
) -> ModelSummary:
    """Read word vectors: word2vec's text or binary, GloVe's text, or fastText's `.bin`."""
    async with received([form.file]) as (path,):
        handler = "taxoweave_embeddings.operations.files:import_model"
        return await runtime.offload_named(handler, ModelImport(path=path), ModelSummary, keep)


@router.post("/benchmarks", status_code=201)
async def upload_benchmarks(
    form: Annotated[Upload, Multipart], runtime: CurrentRuntime, keep: Keep = True
) -> BenchmarksSummary:
    """Read word benchmarks as their publishers ship them."""
    async with received(form.file) as paths:
        handler = "taxoweave_embeddings.operations.vec2best:import_benchmarks"
        return await runtime.offload_named(
            handler, BenchmarksImport(paths=paths), BenchmarksSummary, keep
        )
