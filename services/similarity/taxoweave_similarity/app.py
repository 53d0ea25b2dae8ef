"""The similarity service: which function handles each of its operations."""

from fastapi import FastAPI

from taxoweave_shared.contracts import similarity
from taxoweave_shared.contracts.base import SIMILARITY
from taxoweave_shared.http.service import Handlers, service_app
from taxoweave_shared.runtime import Runtime

HANDLERS: Handlers = {
    similarity.SCORE: "taxoweave_similarity.operations:score",
    similarity.MATRIX: "taxoweave_similarity.operations:matrix",
    similarity.NEAREST: "taxoweave_similarity.operations:nearest",
    similarity.EXPLAIN: "taxoweave_similarity.operations:explain",
    similarity.COUNT_MENTIONS: "taxoweave_similarity.operations:count_mentions",
    similarity.SAMPLE: "taxoweave_similarity.operations:sample",
}


def create_app(runtime: Runtime) -> FastAPI:
    return service_app(SIMILARITY, HANDLERS, runtime)
