"""The enrichment service: which function handles each of its operations."""

from fastapi import FastAPI

from taxoweave_shared.contracts import enrichment, linking, mining
from taxoweave_shared.contracts.base import ENRICHMENT
from taxoweave_shared.http.service import Handlers, service_app
from taxoweave_shared.runtime import Runtime

HANDLERS: Handlers = {
    mining.READ: "taxoweave_enrichment.operations.counting:read_shard",
    mining.SURVEY: "taxoweave_enrichment.operations.counting:survey_corpus",
    mining.COUNT: "taxoweave_enrichment.operations.counting:count_shard",
    mining.MINE: "taxoweave_enrichment.operations.mining:mine",
    mining.SELECT: "taxoweave_enrichment.operations.mining:select",
    mining.DESCRIBE: "taxoweave_enrichment.operations.mining:describe",
    enrichment.PLACE: "taxoweave_enrichment.operations.placement:place",
    enrichment.MENTIONS: "taxoweave_enrichment.operations.mentions:find",
    linking.PLAN_LINKS: "taxoweave_enrichment.operations.linking:plan",
    linking.CHOOSE_LINKS: "taxoweave_enrichment.operations.linking:choose",
    enrichment.SCORE_MENTIONS: "taxoweave_enrichment.operations.nee:score",
    enrichment.SEEDS: "taxoweave_enrichment.operations.nee:seeds",
    enrichment.GROUPS: "taxoweave_enrichment.operations.nes:groups",
    enrichment.MERGE: "taxoweave_enrichment.operations.nes:merge",
    enrichment.PROFILE: "taxoweave_enrichment.operations.neo:profile",
    enrichment.COMPARE: "taxoweave_enrichment.operations.neo:compare",
}


def create_app(runtime: Runtime) -> FastAPI:
    return service_app(ENRICHMENT, HANDLERS, runtime)
