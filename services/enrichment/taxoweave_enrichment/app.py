"""The enrichment service: which function handles each of its operations."""

from fastapi import FastAPI

from taxoweave_shared.contracts import enrichment
from taxoweave_shared.contracts.base import ENRICHMENT
from taxoweave_shared.http.service import Handlers, service_app
from taxoweave_shared.runtime import Runtime

HANDLERS: Handlers = {
    enrichment.SCORE_MENTIONS: "taxoweave_enrichment.operations.nee:score",
}


def create_app(runtime: Runtime) -> FastAPI:
    return service_app(ENRICHMENT, HANDLERS, runtime)
