"""The gateway's app: its features, and every service's operations under the same page."""

from functools import partial

from fastapi import FastAPI
from fastapi.middleware.cors import CORSMiddleware

from taxoweave_gateway.access import routes as access
from taxoweave_gateway.access.check import CheckAccess
from taxoweave_gateway.alignment import feature as alignment
from taxoweave_gateway.embeddings import feature as embeddings
from taxoweave_gateway.enrichment import feature as enrichment
from taxoweave_gateway.gateway import Gateway
from taxoweave_gateway.library.routes import concepts, corpora, mappings, taxonomies, versions
from taxoweave_gateway.linking import routes as linking
from taxoweave_gateway.pages import add_pages
from taxoweave_gateway.review.routes import applying, crosswalks, queue, votes
from taxoweave_gateway.runs import routes as runs
from taxoweave_gateway.similarity import routes as similarity
from taxoweave_shared.contracts.base import SERVICES
from taxoweave_shared.platform.http.app import new_app
from taxoweave_shared.platform.http.operations import operation_routes

ROUTES = (
    *(taxonomies, concepts, versions, corpora, mappings),
    *alignment.ROUTES,
    *enrichment.ROUTES,
    linking,
    runs,
    *(queue, votes, crosswalks, applying),
    similarity,
    *embeddings.ROUTES,
    access,
)
KINDS = alignment.KINDS | enrichment.KINDS | embeddings.KINDS


def create_app(gateway: Gateway, keys_required: bool) -> FastAPI:
    description = "Align taxonomies, enrich them from text, and review the result."
    checks = [partial(client.request, "GET", "/healthz") for client in gateway.services.values()]
    app = new_app("Taxoweave", description, gateway.runtime, checks)
    app.state.gateway = gateway
    app.add_middleware(CheckAccess, keys=gateway.keys, keys_required=keys_required)
    # Outside the check of access, because a browser's preflight carries no key.
    origins = gateway.runtime.settings.allowed_origins
    app.add_middleware(CORSMiddleware, origins, allow_methods=["*"], allow_headers=["*"])
    for module in ROUTES:
        app.include_router(module.router)
    for name, client in gateway.services.items():
        app.include_router(operation_routes(SERVICES[name], client))
    add_pages(app)
    return app
