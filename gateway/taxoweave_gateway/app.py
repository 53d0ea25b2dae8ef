"""The gateway's app: its own routes, and every service's operations under the same page."""

from collections.abc import Mapping

from fastapi import FastAPI

from taxoweave_gateway.gateway import Gateway
from taxoweave_gateway.routes import (
    alignment,
    corpora,
    enrichment,
    models,
    runs,
    similarity,
    taxonomies,
    training,
)
from taxoweave_shared.contracts.base import SERVICES
from taxoweave_shared.http.app import new_app
from taxoweave_shared.http.client import ServiceClient
from taxoweave_shared.http.operations import operation_routes
from taxoweave_shared.runtime import Runtime

SUBJECTS = (
    taxonomies,
    corpora,
    alignment,
    enrichment,
    similarity,
    training,
    models,
    runs,
)


def create_app(runtime: Runtime, services: Mapping[str, ServiceClient], durable: bool) -> FastAPI:
    description = "Align taxonomies, enrich them from text, and review the result."
    app = new_app("Taxoweave", description, runtime)
    app.state.gateway = Gateway(runtime, services, durable)
    for subject in SUBJECTS:
        app.include_router(subject.router)
    for name, client in services.items():
        app.include_router(operation_routes(SERVICES[name], client))
    return app
