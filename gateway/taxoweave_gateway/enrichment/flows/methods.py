"""Enrichment, by the method that the request names."""

import asyncio

from taxoweave_gateway.enrichment.flows.mined import mined
from taxoweave_gateway.enrichment.flows.nee import nee, nes
from taxoweave_gateway.enrichment.schemas import EnrichmentRequest
from taxoweave_gateway.runs.flow import Flow
from taxoweave_gateway.runs.results import terms_in
from taxoweave_gateway.runs.schemas import RunResult
from taxoweave_shared.contracts.enrichment.terms import COMPARE, PROFILE, Compare, ProfileShard

METHODS = {"mined": mined, "nee": nee, "neo": nee, "nes": nes}


async def enrich(flow: Flow, request: EnrichmentRequest) -> RunResult:
    result = await METHODS[request.method](flow, request)
    if not request.skills:
        return result
    terms = await asyncio.to_thread(terms_in, flow.work.store, result.terms)
    compared = await _compare(flow, request, str(result.terms)) if terms else result.terms
    return result.model_copy(update={"terms": compared})


async def _compare(flow: Flow, request: EnrichmentRequest, terms: str) -> str:
    """NEO's Comparability and skill gap."""
    flow.begin("Comparing skills", 1)
    ads = request.model_dump(include={"taxonomy", "skills", "corpus", "field", "skills_field"})
    shards = await flow.shards(request.corpus)
    counted = await flow.map(PROFILE, (ProfileShard(terms=terms, shard=at, **ads) for at in shards))
    compare = Compare(terms=terms, profiles=[each.profile for each in counted], **ads)
    return (await flow.call(COMPARE, compare)).terms
