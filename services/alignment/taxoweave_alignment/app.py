"""The alignment service: which function handles each of its operations."""

from fastapi import FastAPI

from taxoweave_shared.contracts import alignment, ranking
from taxoweave_shared.contracts.base import ALIGNMENT
from taxoweave_shared.http.service import Handlers, service_app
from taxoweave_shared.runtime import Runtime

HANDLERS: Handlers = {
    ranking.RANK: "taxoweave_alignment.operations.fused:rank",
    ranking.MATCH: "taxoweave_alignment.operations.fused:match",
    alignment.SHORTLIST: "taxoweave_alignment.operations.weta:shortlist",
    alignment.BLEND: "taxoweave_alignment.operations.weta:blend",
    alignment.EVALUATE: "taxoweave_alignment.operations.evaluation:evaluate",
}


def create_app(runtime: Runtime) -> FastAPI:
    return service_app(ALIGNMENT, HANDLERS, runtime)
