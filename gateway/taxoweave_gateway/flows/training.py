"""TaxoVec: train a grid of word models, and keep the one that best follows the taxonomies."""

from collections.abc import Sequence

from taxoweave_gateway.flows.flow import Flow, together
from taxoweave_gateway.flows.grids import corpus_grid
from taxoweave_gateway.schemas.runs import Member, RunResult
from taxoweave_gateway.schemas.training import TrainingRequest
from taxoweave_shared.contracts.embeddings import (
    CHOOSE,
    PREPARE,
    TRAIN,
    Choose,
    ModelSettings,
    Prepare,
    Prepared,
    Train,
)
from taxoweave_shared.contracts.similarity import SAMPLE, SamplePairs
from taxoweave_shared.contracts.values import TaxonomyRef
from taxoweave_shared.errors import InvalidInput


async def train(flow: Flow, request: TrainingRequest) -> RunResult:
    taxonomies = [request.taxonomy]
    flow.begin("Joining phrases", 0.15)
    prepare = Prepare(corpus=request.corpus, field=request.field, taxonomies=taxonomies)
    text = await flow.call(PREPARE, prepare)
    grid = request.grid or corpus_grid(text.tokens)
    return await taxovec(flow, text, taxonomies, grid, request.seed, until=1)


async def taxovec(
    flow: Flow,
    text: Prepared,
    taxonomies: Sequence[TaxonomyRef],
    grid: Sequence[ModelSettings],
    seed: int,
    until: float,
) -> RunResult:
    async def member(settings: ModelSettings) -> str | InvalidInput:
        try:
            request = Train(sentences=text.sentences, settings=settings, seed=seed)
            return (await flow.call(TRAIN, request)).model
        except InvalidInput as error:
            return error

    flow.begin("Sampling pairs", 0.2 * until)
    samples = await flow.map(SAMPLE, (SamplePairs(taxonomy=each, seed=seed) for each in taxonomies))

    flow.begin("Training word models", 0.95 * until)
    members = list(zip(grid, await together(*map(member, grid)), strict=True))
    trained = [(settings, model) for settings, model in members if isinstance(model, str)]
    failed = [Member(settings=s, error=str(e)) for s, e in members if not isinstance(e, str)]
    if not trained:
        raise InvalidInput(failed[0].error)

    flow.begin("Choosing a model", until)
    choose = Choose(models=[model for _, model in trained], samples=[s.pairs for s in samples])
    chosen = await flow.call(CHOOSE, choose)
    rated = [
        Member(settings=settings, **rating.model_dump())
        for (settings, _), rating in zip(trained, chosen.ratings, strict=True)
    ]
    rated.sort(key=lambda each: 2 if each.correlation is None else -each.correlation)
    blind = "The taxonomy's pairs cannot tell the models apart, so the first one was kept."
    return RunResult(
        model=trained[chosen.best][1],
        leaderboard=rated + failed,
        notes=[blind] if rated[0].correlation is None and len(rated) > 1 else [],
    )
