"""Enrichment, by the method that the request names."""

import asyncio

from taxoweave_gateway.enrichment.flows.mined import mined
from taxoweave_gateway.enrichment.flows.nee import nee, nes
from taxoweave_gateway.enrichment.schemas import AnyEnrichment
from taxoweave_gateway.runs.flow import Flow
from taxoweave_gateway.runs.results import terms_in
from taxoweave_gateway.runs.schemas import RunResult
from taxoweave_shared.contracts.enrichment.terms import COMPARE, PROFILE, Compare, ProfileShard


async def enrich(flow: Flow, request: AnyEnrichment) -> RunResult:
    if request.method == "mined":
        result = await mined(flow, request)
    else:
        result = await (nes if request.method == "nes" else nee)(flow, request)
    if not request.skills:
        return result
    terms = await asyncio.to_thread(terms_in, flow.work.store, result.terms)
    compared = await _compare(flow, request, str(result.terms)) if terms else result.terms
    return result.model_copy(update={"terms": compared})


async def _compare(flow: Flow, request: AnyEnrichment, terms: str) -> str:
    """NEO's Comparability and skill gap."""
    flow.begin("Comparing skills", 1)
    shards = await flow.shards(request.corpus)
    counted = await flow.map(
        PROFILE, (ProfileShard.taken_from(request, terms=terms, shard=at) for at in shards)
    )
    compare = Compare.taken_from(request, terms=terms, profiles=[each.profile for each in counted])
    return (await flow.call(COMPARE, compare)).terms
