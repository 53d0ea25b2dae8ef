"""WETA: train word vectors on the two taxonomies, list targets in two ways, blend the lists."""

from taxoweave_gateway.alignment.schemas.alignments import AlignmentRequest
from taxoweave_gateway.embeddings.flows.grids import concept_grid
from taxoweave_gateway.embeddings.flows.training import taxovec
from taxoweave_gateway.runs.flow import Flow
from taxoweave_gateway.runs.schemas import RunResult
from taxoweave_shared.contracts.alignment.weta import BLEND, SHORTLIST, Blend, Shortlist
from taxoweave_shared.contracts.embeddings.words import EMBED, PREPARE, Embed, Prepare

_PASSED_ON = {"source", "target", "level", "top", "classifier", "known", "seed"}


async def weta(flow: Flow, request: AlignmentRequest) -> RunResult:
    both = [request.source, request.target]
    flow.begin("Reading the taxonomies", 0.05)
    text = await flow.call(PREPARE, Prepare(taxonomies=both))
    grid = request.grid or concept_grid(text.tokens)
    chosen = await taxovec(flow, text, both, grid, request.seed, until=0.7)

    flow.begin("Embedding labels", 0.75)
    embedded = await flow.call(EMBED, Embed(model=str(chosen.model), taxonomies=both))

    flow.begin("Listing targets", 0.98)
    task = request.model_dump(include=_PASSED_ON) | {"vectors": embedded.vectors}
    hierarchy, classifier = await flow.map(
        SHORTLIST,
        [Shortlist(approach="hierarchy", **task), Shortlist(approach="classifier", **task)],
    )

    flow.begin("Blending", 1)
    blend = Blend(
        hierarchy=hierarchy.suggestions, classifier=classifier.suggestions, top=request.top
    )
    blended = await flow.call(BLEND, blend)
    return chosen.model_copy(update={"suggestions": blended.suggestions})
