"""Train a grid of word models, and keep the one that best follows the taxonomies."""

from collections.abc import Sequence
from typing import Any

from taxoweave_gateway.embeddings.flows.grid_search import GridSearch
from taxoweave_gateway.embeddings.flows.grids import concept_grid, corpus_grid
from taxoweave_gateway.embeddings.schemas.training import TrainingRequest
from taxoweave_gateway.runs.flow import Flow
from taxoweave_gateway.runs.schemas import RunResult
from taxoweave_shared.contracts.embeddings.selection import Criteria
from taxoweave_shared.contracts.embeddings.words import PREPARE, ModelSettings, Prepare, Prepared
from taxoweave_shared.contracts.similarity.scoring import SAMPLE, PairsRef, SamplePairs
from taxoweave_shared.contracts.values import TaxonomyRef


async def train(flow: Flow, request: TrainingRequest) -> RunResult:
    taxonomies, seed = [request.taxonomy, *request.also], request.seed
    flow.begin("Reading the text", 0.1)
    prepare = Prepare(corpus=request.corpus, field=request.field, taxonomies=taxonomies)
    text = await flow.call(PREPARE, prepare)
    grid = request.grid or (corpus_grid if request.corpus else concept_grid)(text.tokens)

    flow.begin("Sampling pairs", 0.12)
    stratified = request.criterion == "stratified"
    options = {"seed": seed, "measure": request.measure, "stratified": stratified}
    samples = await _samples(flow, taxonomies, **options)
    criteria = Criteria(
        samples=samples, taxonomies=taxonomies if request.criterion == "retrieval" else []
    )

    search = GridSearch(flow, text, grid, seed, criteria)
    if request.halving and not request.keep_all:
        await search.halve(until=0.7)
    await search.train_in_full(until=0.98)
    models = await search.keep(len(grid) if request.keep_all else 1)
    for place, model in enumerate(models, 1):
        name = request.name or flow.run
        await flow.name("model", name if place == 1 else f"{name}-{place}", model)
    return search.result()


async def taxovec(
    flow: Flow,
    text: Prepared,
    taxonomies: Sequence[TaxonomyRef],
    grid: Sequence[ModelSettings],
    seed: int,
    until: float,
) -> RunResult:
    """As published: every member is trained in full, and rated by HSS on uniform pairs."""
    flow.begin("Sampling pairs", 0.2 * until)
    criteria = Criteria(samples=await _samples(flow, taxonomies, seed=seed))
    search = GridSearch(flow, text, grid, seed, criteria)
    await search.train_in_full(until)
    await search.keep(1)
    return search.result()


async def _samples(flow: Flow, taxonomies: Sequence[TaxonomyRef], **options: Any) -> list[PairsRef]:
    samples = await flow.map(SAMPLE, (SamplePairs(taxonomy=each, **options) for each in taxonomies))
    return [sample.pairs for sample in samples]
