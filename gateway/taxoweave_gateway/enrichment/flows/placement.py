"""Placement: rank the concepts that are like each term, and choose its parents from them."""

from taxoweave_gateway.alignment.flows.fused import encode_both
from taxoweave_gateway.enrichment.schemas import PlacementRequest
from taxoweave_gateway.runs.flow import Flow
from taxoweave_gateway.runs.schemas import RunResult
from taxoweave_shared.contracts.alignment.ranking import RANK, Rank, Vectors
from taxoweave_shared.contracts.enrichment.terms import PLACE, RANKED, PlaceTerms
from taxoweave_shared.contracts.values import TaxonomyRef


async def place(flow: Flow, request: PlacementRequest) -> RunResult:
    terms, taxonomy = str(request.terms), request.taxonomy
    flow.begin("Encoding", 0.7)
    vectors = await encode_both(flow, terms, taxonomy, request.encoder)
    flow.begin("Ranking concepts", 0.9)
    ranking = await nearest_concepts(flow, terms, taxonomy, vectors)
    flow.begin("Choosing parents", 1)
    choose = PlaceTerms(terms=terms, taxonomy=taxonomy, ranking=ranking, top=request.top)
    return RunResult(suggestions=(await flow.call(PLACE, choose)).suggestions)


async def nearest_concepts(
    flow: Flow, terms: TaxonomyRef, taxonomy: TaxonomyRef, vectors: Vectors | None
) -> str:
    rank = Rank(source=terms, target=taxonomy, vectors=vectors, top=RANKED, unrelated=True)
    return (await flow.call(RANK, rank)).suggestions
