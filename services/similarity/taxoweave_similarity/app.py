"""The similarity service: which function handles each of its operations."""

from fastapi import FastAPI

from taxoweave_shared.contracts.base import SIMILARITY
from taxoweave_shared.contracts.similarity import scoring
from taxoweave_shared.platform.http.service import Handlers, service_app
from taxoweave_shared.platform.runtime import Runtime

HANDLERS: Handlers = {
    scoring.SCORE: "taxoweave_similarity.operations.scoring:score",
    scoring.MATRIX: "taxoweave_similarity.operations.scoring:matrix",
    scoring.NEAREST: "taxoweave_similarity.operations.scoring:nearest",
    scoring.EXPLAIN: "taxoweave_similarity.operations.scoring:explain",
    scoring.COUNT_MENTIONS: "taxoweave_similarity.operations.scoring:count_mentions",
    scoring.SAMPLE: "taxoweave_similarity.operations.sampling:sample",
}


def create_app(runtime: Runtime) -> FastAPI:
    return service_app(SIMILARITY, HANDLERS, runtime)
