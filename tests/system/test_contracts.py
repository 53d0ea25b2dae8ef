"""Each app keeps to its OpenAPI document."""

from importlib.util import find_spec

import jsonschema_rs
import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings, strategies
from schemathesis.specs.openapi import checks

from taxoweave_shared.contracts.base import SERVICES
from tests.system.test_openapi import DOCUMENTS

POSITIVE = schemathesis.GenerationMode.POSITIVE
APPS = ("gateway", *SERVICES)
CHECKS = (
    schemathesis.checks.not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
)
PASSED_ON = {operation.path for service in SERVICES.values() for operation in service.operations}


def examples(document):
    for path, methods in document["paths"].items():
        body = methods.get("post", {}).get("requestBody", {}).get("content", {})
        name = body.get("application/json", {}).get("schema", {}).get("$ref", "").split("/")[-1]
        for example in document["components"]["schemas"].get(name, {}).get("examples", ()):
            if "{" not in path:
                yield path, example


def check_body(document, case, answer):
    """Schemathesis's own check refuses the `prefixItems` with which OpenAPI 3.1 spells a tuple."""
    responses = document["paths"][case.path][case.method.lower()]["responses"]
    status = str(answer.status_code)
    described = next(
        responses[key] for key in (status, f"{status[0]}XX", "default") if key in responses
    )
    kind = answer.headers.get("content-type", [""])[0].partition(";")[0]
    if kind.endswith("json") and (
        schema := described.get("content", {}).get(kind, {}).get("schema")
    ):
        whole = schema | {"components": document["components"]}
        jsonschema_rs.validate(whole, answer.json(), validate_formats=True)


@pytest.fixture
def split_keys(on_sqlite):
    """Generated requests issue keys, after which the gateway would refuse all others."""
    with on_sqlite.servers["gateway"].with_keys():
        yield


def test_every_example_on_the_gateways_page_works(api, keys):
    sent = dict(examples(api.ok("GET", "/openapi.json")))
    sent |= examples(api.ok("GET", "/openapi/services.json"))
    assert sent.keys() >= PASSED_ON | {"/v1/alignments", "/v1/enrichments", "/v1/similarity"}
    if not find_spec("torch"):
        del sent["/v1/tunings"], sent["/v1/embeddings/tune"]
    answers = {path: api.post(path, json=example) for path, example in sent.items()}
    for path, answer in answers.items():
        assert answer.is_success, (path, answer.text)
        if answer.status_code == 202:
            assert api.wait(answer.json())["error"] is None, path


@pytest.mark.parametrize(("name", "path"), DOCUMENTS)
def test_generated_requests_get_documented_answers(on_sqlite, split_keys, name, path, subtests):
    server = on_sqlite.servers[name]
    schema = schemathesis.openapi.from_url(server.url + path)
    document, started = server.api.ok("GET", path), []
    key = {name: value for name, value in server.api.headers.items() if name == "authorization"}

    def check(case):
        if "wait" in (case.query or {}):
            case.query["wait"] = 0
        answer = case.call_and_validate(checks=CHECKS, headers=key, timeout=600)
        check_body(document, case, answer)
        if answer.status_code == 202:
            started.append(answer.json())

    quick = settings(max_examples=6, phases=[Phase.generate], suppress_health_check=HealthCheck)
    for operation in (found.ok() for found in schema.get_all_operations()):
        if not (name == "gateway" and operation.path in PASSED_ON):
            with subtests.test(operation.label):
                modes = schemathesis.GenerationMode if operation.body else [POSITIVE]
                cases = strategies.one_of([operation.as_strategy(mode) for mode in modes])
                quick(given(cases)(check))()

    errors = [error for job in started if (error := server.api.wait(job)["error"])]
    assert [error for error in errors if error["status"] >= 500] == []


@pytest.mark.parametrize("name", APPS)
def test_the_api_page_loads_nothing_from_elsewhere(on_sqlite, name):
    api = on_sqlite.servers[name].api
    assert "://" not in api.get("/docs").text
    assert api.get("/static-offline-docs/swagger-ui-bundle.js").is_success
