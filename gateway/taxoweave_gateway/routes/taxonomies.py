import asyncio
from typing import Annotated, Any

from fastapi import APIRouter

from taxoweave_gateway.gateway import CurrentGateway
from taxoweave_gateway.routes.parameters import Name, Paged, default_name
from taxoweave_gateway.schemas.entries import StoredTaxonomy
from taxoweave_gateway.schemas.pages import Page
from taxoweave_shared.http import uploads

router = APIRouter(prefix="/v1/taxonomies", tags=["taxonomies"])


class NamedTaxonomyUpload(uploads.TaxonomyUpload):
    name: Name = None


@router.post("", status_code=201, response_model=StoredTaxonomy)
async def upload_taxonomy(
    form: Annotated[NamedTaxonomyUpload, uploads.Multipart], gateway: CurrentGateway
) -> Any:
    """Read and store a taxonomy. The same content always gets the same id."""
    summary = await uploads.upload_taxonomy(form, gateway.runtime)
    name = form.name or default_name(form.file)
    return await asyncio.to_thread(gateway.entries.add, "taxonomy", name, summary)


@router.get("", response_model=Page[StoredTaxonomy])
def list_taxonomies(paging: Paged, gateway: CurrentGateway) -> Any:
    """The stored taxonomies, newest first."""
    return gateway.entries.list("taxonomy", paging).model_dump()


@router.get("/{id}", response_model=StoredTaxonomy)
def get_taxonomy(id: str, gateway: CurrentGateway) -> Any:
    """A taxonomy's summary, by its id or name."""
    return gateway.entries.get("taxonomy", id)
