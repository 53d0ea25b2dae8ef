from typing import Annotated

from fastapi import APIRouter, Query, Response

from taxoweave_gateway import exports
from taxoweave_gateway.gateway import CurrentGateway
from taxoweave_gateway.results import suggestions_of, terms_of
from taxoweave_gateway.routes.downloads import DOWNLOAD, download
from taxoweave_gateway.routes.parameters import Format, Paged
from taxoweave_gateway.schemas.enrichment import TermQuery
from taxoweave_gateway.schemas.pages import Page
from taxoweave_gateway.schemas.runs import Run
from taxoweave_shared.errors import Conflict
from taxoweave_shared.http.operations import Wait
from taxoweave_shared.suggestions import Suggestion, Term

router = APIRouter(prefix="/v1/runs", tags=["runs"])


@router.get("")
def list_runs(paging: Paged, gateway: CurrentGateway) -> Page[Run]:
    """All runs, newest first."""
    return gateway.runs.list(paging)


@router.get("/{id}")
async def get_run(id: str, gateway: CurrentGateway, wait: Wait = 0) -> Run:
    """A run's status and progress, and its result or error once it has ended."""
    return await gateway.runner.get(id, wait)


@router.post("/{id}/cancel")
async def cancel_run(id: str, gateway: CurrentGateway) -> Run:
    """Stop a run and its jobs. One that has ended stays as it is."""
    return await gateway.runner.cancel(id)


@router.delete("/{id}", status_code=204)
def delete_run(id: str, gateway: CurrentGateway, votes: bool = False) -> None:
    """Forget a run that has ended, and free what only it used. One with votes needs `votes`."""
    if not gateway.runs.get(id).status.is_final:
        raise Conflict("the run has not ended: cancel it first")
    gateway.reviews.forget(id, even_votes=votes)
    gateway.runs.delete(id)
    gateway.cleaner.free()
    gateway.work.store.forget_freed_terms()


@router.get("/{id}/suggestions")
def list_suggestions(id: str, paging: Paged, gateway: CurrentGateway) -> Page[Suggestion]:
    """An alignment's suggestions, source by source."""
    return paging.of(suggestions_of(gateway.runs.get(id), gateway.work.store))


@router.get("/{id}/terms")
def list_terms(
    id: str, query: Annotated[TermQuery, Query()], gateway: CurrentGateway
) -> Page[Term]:
    """An enrichment's terms: the best, the commonest or the fastest growing first."""
    return query.of(terms_of(gateway.runs.get(id), gateway.work.store, query.sort))


@router.get("/{id}/export", **DOWNLOAD)
async def export_run(id: str, gateway: CurrentGateway, format: Format = "csv") -> Response:
    """All of a run's result, as the command line writes it."""
    run = await gateway.runner.get(id)
    return download(await exports.export(run, format, gateway), f"{run.kind}.{format}")
