"""A file of word vectors in, a model's id out."""

from pathlib import Path

from fastapi import APIRouter, UploadFile

from taxoweave_shared.contracts.base import Contract
from taxoweave_shared.contracts.embeddings import ModelSummary
from taxoweave_shared.http.app import CurrentRuntime
from taxoweave_shared.http.uploads import received

router = APIRouter(prefix="/v1", tags=["uploads"])


class ModelImport(Contract):
    path: Path


@router.post("/models", status_code=201)
async def upload_model(file: UploadFile, runtime: CurrentRuntime) -> ModelSummary:
    """Read word vectors: word2vec's text or binary, GloVe's text, or fastText's `.bin`."""
    async with received([file]) as (path,):
        handler = "taxoweave_embeddings.operations.files:import_model"
        return await runtime.offload(handler, ModelImport(path=path), ModelSummary)
