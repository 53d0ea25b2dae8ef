import asyncio
from typing import Annotated, Any

from fastapi import APIRouter

from taxoweave_gateway.access.check import CurrentUser
from taxoweave_gateway.api.paging import Page, Paged
from taxoweave_gateway.gateway import CurrentGateway
from taxoweave_gateway.library.naming import NamedUpload
from taxoweave_gateway.library.schemas.entries import StoredCorpus
from taxoweave_shared.platform.http import uploads

router = APIRouter(prefix="/v1/corpora")


class NamedCorpusUpload(NamedUpload, uploads.CorpusUpload):
    pass


@router.post("", status_code=201, response_model=StoredCorpus)
async def upload_corpus(
    form: Annotated[NamedCorpusUpload, uploads.Multipart],
    gateway: CurrentGateway,
    user: CurrentUser,
) -> Any:
    """Read and store a corpus. The same content always gets the same id."""
    summary = await uploads.upload_corpus(form, gateway.runtime)
    stored, notes = await asyncio.to_thread(
        form.keep, gateway.entries, "corpus", summary, user.name
    )
    return stored.shown(*notes)


@router.get("", response_model=Page[StoredCorpus])
def list_corpora(paging: Paged, gateway: CurrentGateway) -> Any:
    """The stored corpora, newest first."""
    return gateway.entries.list("corpus", paging).model_dump()


@router.get("/{id}", response_model=StoredCorpus)
def get_corpus(id: str, gateway: CurrentGateway) -> Any:
    """A corpus's summary, by its id or name."""
    return gateway.entries.get("corpus", id)
