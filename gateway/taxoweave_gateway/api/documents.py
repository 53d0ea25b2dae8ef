"""The introduction to the API's page, and a second page for the services' own operations."""

from collections.abc import Mapping
from functools import cache

from fastapi import FastAPI
from fastapi.openapi.docs import get_swagger_ui_html
from fastapi.responses import HTMLResponse

from taxoweave_shared.contracts.base import SERVICES
from taxoweave_shared.platform.http.app import OPENAPI_OPTIONS
from taxoweave_shared.platform.http.openapi import Document, completed
from taxoweave_shared.platform.http.operations import Backend, operation_routes

INTRODUCTION = """\
Taxoweave maps one taxonomy to another, finds the terms that one lacks, and lets experts review the
result. Most work takes five steps.

1. **Upload** each file to `POST /v1/taxonomies` or `/v1/corpora`. It gets an id and a name.
2. **Start a run** with `POST /v1/alignments` or `/v1/enrichments`. The answer has the run's `id`.
3. **Wait** with `GET /v1/runs/{id}?wait=30`, until `status` is no longer `queued` or `running`.
4. **Review**: read `GET /v1/runs/{id}/queue`, and answer with `POST /v1/runs/{id}/votes`.
5. **Export** the suggestions with `GET /v1/runs/{id}/export`, or what the reviewers decided with
   `GET /v1/runs/{id}/decisions`. `POST /v1/runs/{id}/apply` adds accepted terms to the taxonomy.

If the server has keys, send `Authorization: Bearer KEY`. An error is an RFC 9457 problem document,
whose `detail` names the cause. A run's steps have [their own page](docs/services).
"""
_SERVICES = """\
The steps that runs are made of, for building flows of your own. They take ids, not names. A long
step answers 202 with a job to wait for. Uploads and whole jobs are on [the main page](../docs).
"""


def add_service_operations(app: FastAPI, services: Mapping[str, Backend]) -> None:
    """Serves the services' operations beside the app's own, and describes them apart."""
    routers = [operation_routes(SERVICES[name], backend) for name, backend in services.items()]
    for router in routers:
        app.include_router(router, include_in_schema=False)

    @app.get("/openapi/services.json", include_in_schema=False)
    @cache
    def describe_services() -> Document:
        apart = FastAPI(title="Taxoweave services", description=_SERVICES, **OPENAPI_OPTIONS)
        for router in routers:
            apart.include_router(router)
        return completed(apart.openapi(), {name: SERVICES[name].description for name in services})

    @app.get("/docs/services", include_in_schema=False)
    def show_services() -> HTMLResponse:
        return get_swagger_ui_html(
            openapi_url="../openapi/services.json",
            title="Taxoweave services",
            swagger_js_url="../static-offline-docs/swagger-ui-bundle.js",
            swagger_css_url="../static-offline-docs/swagger-ui.css",
            swagger_favicon_url="../static-offline-docs/favicon.png",
        )
