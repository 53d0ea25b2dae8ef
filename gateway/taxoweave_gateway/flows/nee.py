"""NEE: train word vectors on the corpus, and propose the mentions nearest to the labels."""

from taxoweave_gateway.flows.flow import Flow
from taxoweave_gateway.flows.grids import corpus_grid
from taxoweave_gateway.flows.training import taxovec
from taxoweave_gateway.schemas.enrichment import EnrichmentRequest
from taxoweave_gateway.schemas.runs import RunResult
from taxoweave_shared.contracts.embeddings import (
    EMBED,
    NEIGHBOURHOODS,
    PREPARE,
    Embed,
    FindNeighbourhoods,
    Prepare,
)
from taxoweave_shared.contracts.enrichment import SCORE_MENTIONS, ScoreMentions


async def nee(flow: Flow, request: EnrichmentRequest) -> RunResult:
    taxonomy = request.taxonomy
    flow.begin("Joining phrases", 0.1)
    prepare = Prepare(corpus=request.corpus, field=request.field, taxonomies=[taxonomy])
    text = await flow.call(PREPARE, prepare)
    grid = request.grid or corpus_grid(text.tokens)
    chosen = await taxovec(flow, text, [taxonomy], grid, request.seed, until=0.8)
    model = str(chosen.model)

    flow.begin("Finding neighbours", 0.85)
    near = await flow.call(NEIGHBOURHOODS, FindNeighbourhoods(model=model, taxonomy=taxonomy))
    flow.begin("Embedding labels", 0.9)
    labels = await flow.call(EMBED, Embed(model=model, taxonomies=[taxonomy]))

    flow.begin("Scoring mentions", 1)
    score = ScoreMentions(
        taxonomy=taxonomy, vectors=labels.vectors, mentions=near.neighbourhoods, limit=request.limit
    )
    found = await flow.call(SCORE_MENTIONS, score)
    return chosen.model_copy(update={"terms": found.terms})
