"""The embeddings service: which function handles each of its operations."""

from fastapi import FastAPI

from taxoweave_embeddings import uploads
from taxoweave_shared.contracts import embeddings, encoding, linking, selection, senses, vec2best
from taxoweave_shared.contracts.base import EMBEDDINGS
from taxoweave_shared.contracts.maps import MAP
from taxoweave_shared.http.service import Handlers, service_app
from taxoweave_shared.runtime import Runtime

HANDLERS: Handlers = {
    encoding.ENCODE: "taxoweave_embeddings.operations.encoding:encode",
    encoding.ENCODE_TEXTS: "taxoweave_embeddings.operations.encoding:encode_few",
    linking.COMPARE_TEXTS: "taxoweave_embeddings.operations.encoding:compare",
    embeddings.PREPARE: "taxoweave_embeddings.operations.training:prepare",
    embeddings.TRAIN: "taxoweave_embeddings.operations.training:train",
    selection.TRIAL: "taxoweave_embeddings.operations.selection:trial",
    selection.CHOOSE: "taxoweave_embeddings.operations.selection:choose",
    embeddings.EMBED: "taxoweave_embeddings.operations.words:embed",
    embeddings.NEIGHBOURS: "taxoweave_embeddings.operations.words:neighbours",
    embeddings.NEIGHBOURHOODS: "taxoweave_embeddings.operations.words:neighbourhoods",
    embeddings.EXPORT: "taxoweave_embeddings.operations.files:export",
    senses.RETROFIT: "taxoweave_embeddings.operations.senses:retrofit",
    senses.EMBED_CONCEPTS: "taxoweave_embeddings.operations.senses:embed_concepts",
    senses.SEARCH_CONCEPTS: "taxoweave_embeddings.operations.senses:search_concepts",
    senses.EMBED_CONTEXTS: "taxoweave_embeddings.operations.senses:embed_contexts",
    senses.INDUCE: "taxoweave_embeddings.operations.senses:induce",
    vec2best.RATE: "taxoweave_embeddings.operations.vec2best:rate",
    vec2best.COMPARE: "taxoweave_embeddings.operations.vec2best:compare",
    MAP: "taxoweave_embeddings.operations.maps:draw",
}


def create_app(runtime: Runtime) -> FastAPI:
    app = service_app(EMBEDDINGS, HANDLERS, runtime)
    app.include_router(uploads.router)
    return app
