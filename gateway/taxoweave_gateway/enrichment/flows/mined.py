"""The default enrichment: mine terms from the corpus, and place them by the alignment ranking."""

import asyncio

from taxoweave_gateway.alignment.flows.fused import encode_both
from taxoweave_gateway.enrichment.flows.placement import nearest_concepts
from taxoweave_gateway.enrichment.schemas import MinedEnrichment
from taxoweave_gateway.runs.flow import Flow
from taxoweave_gateway.runs.schemas import RunResult
from taxoweave_shared.contracts.embeddings.encoding import ENCODE, Encode
from taxoweave_shared.contracts.enrichment import mining
from taxoweave_shared.contracts.enrichment.mining import Findings, Meanings
from taxoweave_shared.contracts.values import InlineConcept

_FOCUSED_POOL = 10_000
"""Most terms have nothing to do with one word or branch, so many more are looked at."""


async def mined(flow: Flow, request: MinedEnrichment) -> RunResult:
    pool = await _mine(flow, request)
    if pool.terms is None:
        return await _nothing(flow, pool)

    flow.begin("Encoding", 0.8)
    vectors = await encode_both(flow, pool.terms, request.taxonomy, request.encoder)
    meanings = vectors and Meanings(terms=vectors.source, taxonomy=vectors.target)
    if meanings and request.word:
        word = [InlineConcept(id=request.word, label=request.word)]
        encoded = await flow.call(ENCODE, Encode(taxonomy=word, encoder=request.encoder))
        meanings = meanings.model_copy(update={"word": encoded.vectors})

    flow.begin("Choosing terms", 0.83)
    select = mining.Select.taken_from(request, findings=pool.findings, vectors=meanings)
    chosen = await flow.call(mining.SELECT, select)
    if chosen.terms is None:
        return await _nothing(flow, pool)

    flow.begin("Ranking concepts", 0.93)
    ranking = await nearest_concepts(flow, chosen.terms, request.taxonomy, vectors)
    flow.begin("Placing terms", 0.96)
    describe = mining.Describe.taken_from(
        request, findings=chosen.findings, ranking=ranking, vectors=meanings
    )
    found = await flow.call(mining.DESCRIBE, describe)
    return RunResult(terms=found.terms, notes=pool.notes)


async def _mine(flow: Flow, request: MinedEnrichment) -> Findings:
    shards = await flow.shards(request.corpus)

    flow.begin("Reading the corpus", 0.15)
    texts = await flow.map(
        mining.READ, (mining.ReadShard.taken_from(request, shard=at) for at in shards)
    )
    flow.begin("Finding phrases", 0.25)
    survey = await flow.call(
        mining.SURVEY, mining.SurveyCorpus.taken_from(request, texts=[text.id for text in texts])
    )
    flow.begin("Counting phrases", 0.35)
    counts = await flow.map(
        mining.COUNT,
        (mining.CountShard.taken_from(request, survey=survey.id, shard=at) for at in shards),
    )
    flow.begin("Learning what a term is", 0.5)
    mine = mining.Mine.taken_from(
        request,
        survey=survey.id,
        counts=[each.id for each in counts],
        # The same pool for every usual limit, so that a shorter list is the start of a longer one.
        most=max(2 * request.limit, _FOCUSED_POOL if request.word or request.branch else 2000),
    )
    return await flow.call(mining.MINE, mine)


async def _nothing(flow: Flow, pool: Findings) -> RunResult:
    terms = await asyncio.to_thread(flow.work.store.put_json, "terms", [])
    return RunResult(terms=terms, notes=[*pool.notes, "No new terms were found."])
