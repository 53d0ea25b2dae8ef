import asyncio
from typing import Annotated, Any

from fastapi import APIRouter, Query

from taxoweave_gateway.api.paging import Page
from taxoweave_gateway.enrichment.export import terms_of
from taxoweave_gateway.enrichment.schemas import (
    AnyEnrichment,
    EnrichmentRequest,
    PlacementRequest,
    TermQuery,
)
from taxoweave_gateway.gateway import CurrentGateway, Gateway
from taxoweave_gateway.library.versions import Version
from taxoweave_gateway.review.settled import settled_terms
from taxoweave_gateway.runs.schemas import Run
from taxoweave_shared.contracts.enrichment.terms import (
    SEEDS,
    FindSeeds,
)
from taxoweave_shared.contracts.values import InlineConcept, TaxonomyRef
from taxoweave_shared.errors import InvalidInput
from taxoweave_shared.model.suggestion import Term
from taxoweave_shared.platform.http.operations import IdempotencyKey

router = APIRouter(prefix="/v1")


@router.post("/enrichments", status_code=202)
async def start_enrichment(
    request: EnrichmentRequest, gateway: CurrentGateway, idempotency_key: IdempotencyKey = None
) -> Run:
    """Find the terms of a corpus that a taxonomy lacks, and where they belong."""
    version = await gateway.version(request.root.taxonomy)
    inputs = await _inputs(request.root, version, gateway)
    checked = await gateway.with_encoder(request.root.model_copy(update=inputs))
    names = await gateway.names(taxonomy=version.reference)
    key = idempotency_key
    return await gateway.runner.start("enrichment", checked, key, version.entry, **names)


@router.post("/placements", status_code=202)
async def start_placement(
    request: PlacementRequest, gateway: CurrentGateway, idempotency_key: IdempotencyKey = None
) -> Run:
    """Suggest parents in a taxonomy for each of some terms."""
    version = await gateway.version(request.taxonomy)
    ids = {"taxonomy": version.artifact, "terms": await gateway.taxonomy(_as_concepts(request))}
    names = await gateway.names(taxonomy=version.reference, terms=request.terms)
    checked = await gateway.with_encoder(request.model_copy(update=ids))
    return await gateway.runner.start("placement", checked, idempotency_key, version.entry, **names)


async def _inputs(request: AnyEnrichment, version: Version, gateway: Gateway) -> dict[str, Any]:
    """Names as ids and fields in full, so that a mistake is refused before any long work."""
    inputs = await gateway.taxonomy_and_corpus(version.artifact, request.corpus, request.field)
    corpus = await asyncio.to_thread(gateway.work.corpus, inputs["corpus"])
    if request.sort == "emerging" and not corpus.dated_by:
        raise InvalidInput("the corpus has no date field, so nothing can be seen to emerge")
    if request.branch:
        await gateway.call(SEEDS, FindSeeds(taxonomy=inputs["taxonomy"], branch=request.branch))
    if request.skills:
        inputs["skills"] = await gateway.taxonomy(request.skills)
        inputs["skills_field"] = corpus.field(request.skills_field)
        titles = (name for name in corpus.fields if name.lower().endswith("title"))
        inputs["field"] = corpus.field(request.field or next(titles, None))
    settled = await asyncio.to_thread(settled_terms, version, gateway)
    return inputs | {"exclude": sorted({*request.exclude, *settled})}


def _as_concepts(request: PlacementRequest) -> TaxonomyRef:
    if isinstance(request.terms, str):
        return request.terms
    concepts = (
        InlineConcept(id=term, label=term) if isinstance(term, str) else term
        for term in request.terms
    )
    return list({concept.model_dump_json(): concept for concept in concepts}.values())


@router.get("/runs/{id}/terms")
def list_terms(
    id: str, query: Annotated[TermQuery, Query()], gateway: CurrentGateway
) -> Page[Term]:
    """An enrichment's terms: the best, the commonest or the fastest growing first."""
    return query.of(terms_of(gateway.runs.get(id), gateway.work.store, query.sort))
