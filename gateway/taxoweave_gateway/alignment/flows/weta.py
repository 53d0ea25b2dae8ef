"""WETA: train word vectors on the two taxonomies, list targets in two ways, blend the lists."""

from taxoweave_gateway.alignment.schemas.alignments import WetaAlignment
from taxoweave_gateway.embeddings.flows.grids import concept_grid
from taxoweave_gateway.embeddings.flows.training import taxovec
from taxoweave_gateway.runs.flow import Flow
from taxoweave_gateway.runs.schemas import RunResult
from taxoweave_shared.contracts.alignment.weta import BLEND, SHORTLIST, Blend, Shortlist
from taxoweave_shared.contracts.embeddings.words import EMBED, PREPARE, Embed, Prepare


async def weta(flow: Flow, request: WetaAlignment) -> RunResult:
    both = [request.source, request.target]
    flow.begin("Reading the taxonomies", 0.05)
    text = await flow.call(PREPARE, Prepare(taxonomies=both))
    grid = request.grid or concept_grid(text.tokens)
    chosen = await taxovec(flow, text, both, grid, request.seed, until=0.7)

    flow.begin("Embedding labels", 0.75)
    embedded = await flow.call(EMBED, Embed(model=str(chosen.model), taxonomies=both))

    flow.begin("Listing targets", 0.98)
    lists = (
        Shortlist.taken_from(request, approach=approach, vectors=embedded.vectors)
        for approach in ("hierarchy", "classifier")
    )
    hierarchy, classifier = await flow.map(SHORTLIST, lists)

    flow.begin("Blending", 1)
    blend = Blend(
        hierarchy=hierarchy.suggestions, classifier=classifier.suggestions, top=request.top
    )
    blended = await flow.call(BLEND, blend)
    return chosen.model_copy(update={"suggestions": blended.suggestions})
