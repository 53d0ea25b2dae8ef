"""Enrichment, by the method that the request names."""

from taxoweave_gateway.flows.flow import Flow
from taxoweave_gateway.flows.nee import nee
from taxoweave_gateway.schemas.enrichment import EnrichmentRequest
from taxoweave_gateway.schemas.runs import RunResult

METHODS = {"nee": nee}


async def enrich(flow: Flow, request: EnrichmentRequest) -> RunResult:
    return await METHODS[request.method](flow, request)
