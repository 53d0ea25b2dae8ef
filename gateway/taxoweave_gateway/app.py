"""The gateway's app: its own routes, and every service's operations under the same page."""

from functools import partial

from fastapi import FastAPI
from fastapi.middleware.cors import CORSMiddleware

from taxoweave_gateway.access.check import CheckAccess
from taxoweave_gateway.gateway import Gateway
from taxoweave_gateway.pages import add_pages
from taxoweave_gateway.routes import (
    access,
    accuracy,
    alignment,
    concepts,
    corpora,
    crosswalks,
    enrichment,
    mappings,
    maps,
    models,
    reconciliation,
    review,
    runs,
    senses,
    similarity,
    taxonomies,
    training,
    vec2best,
    versions,
    votes,
)
from taxoweave_shared.contracts.base import SERVICES
from taxoweave_shared.http.app import new_app
from taxoweave_shared.http.operations import operation_routes

SUBJECTS = (
    taxonomies,
    concepts,
    corpora,
    alignment,
    reconciliation,
    enrichment,
    similarity,
    senses,
    training,
    vec2best,
    models,
    mappings,
    accuracy,
    maps,
    runs,
    votes,
    review,
    crosswalks,
    versions,
    access,
)


def create_app(gateway: Gateway, keys_required: bool) -> FastAPI:
    description = "Align taxonomies, enrich them from text, and review the result."
    checks = [partial(client.request, "GET", "/healthz") for client in gateway.services.values()]
    app = new_app("Taxoweave", description, gateway.runtime, checks)
    app.state.gateway = gateway
    app.add_middleware(CheckAccess, keys=gateway.keys, keys_required=keys_required)
    # Outside the check of access, because a browser's preflight carries no key.
    origins = gateway.runtime.settings.allowed_origins
    app.add_middleware(CORSMiddleware, origins, allow_methods=["*"], allow_headers=["*"])
    for subject in SUBJECTS:
        app.include_router(subject.router)
    for name, client in gateway.services.items():
        app.include_router(operation_routes(SERVICES[name], client))
    add_pages(app)
    return app
