import json
import re
from urllib.parse import quote

import pytest

from tests.servers import Server

JOBS = """id,parent,label,alt_labels,description
1,,food workers,,
11,1,baker,bread maker,Makes bread and <b>cakes</b>.
12,1,cook,chef,
2,,drivers,,
21,2,bus driver,coach driver,
22,2,lorry driver,truck driver,
"""
URL = "/v1/reconcile/jobs-to-match"


@pytest.fixture(scope="module")
def jobs(api):
    return api.post("/v1/taxonomies", files={"file": ("jobs-to-match.csv", JOBS)}).json()["id"]


def match(api, taxonomy, texts, **options):
    answer = api.post("/v1/match", json={"taxonomy": taxonomy, "texts": texts} | options)
    return [each["suggestions"] for each in answer.raise_for_status().json()["matches"]]


def reconcile(api, queries):
    return api.post(URL, params={"encoder": "none"}, data={"queries": json.dumps(queries)})


def test_each_text_gets_its_own_list_whatever_is_sent_with_it(api, jobs):
    together = match(api, jobs, ["Truck Drivers", "chef", "chef"], top=2, encoder="none")
    assert [own[0]["target_id"] for own in together] == ["22", "12", "12"]
    assert together[0] == match(api, jobs, ["Truck Drivers"], top=2, encoder="none")[0]
    assert together[0][0]["evidence"]["target_label"] == "truck driver"


def test_the_encoder_matches_across_languages(api, jobs):
    found = match(api, jobs, ["Busfahrer", "厨师", "panadero"])
    assert [own[0]["target_id"] for own in found] == ["21", "12", "11"]


def test_a_request_cannot_name_an_encoder_that_the_operator_has_not(api, jobs, tmp_path):
    for path, body in [
        ("/v1/match", {"taxonomy": jobs, "texts": ["cook"]}),
        ("/v1/embeddings/encode-texts", {"texts": ["cook"]}),
    ]:
        answer = api.post(path, json=body | {"encoder": str(tmp_path)})
        assert answer.status_code == 422
        assert "TAXOWEAVE_ENCODERS" in answer.json()["detail"]


def test_the_manifest_leads_to_suggest_and_preview(api, jobs):
    manifest = api.get(URL).json()
    assert manifest["versions"] == ["0.2"]
    assert [kind["id"] for kind in manifest["defaultTypes"]] == ["concept", "level-1", "level-2"]
    suggest = "".join(manifest["suggest"]["entity"].values())
    found = api.get(suggest, params={"prefix": "Dri", "spell": "always"}).json()["result"]
    assert [each["id"] for each in found] == ["2", "21", "22"]
    assert api.get(suggest, params={"prefix": "dri", "cursor": 2}).json()["result"] == found[2:]
    page = api.get(manifest["preview"]["url"].replace("{{id}}", "11"))
    assert "food workers" in page.text
    assert "&lt;b&gt;cakes" in page.text
    assert api.get(f"{URL}/preview", params={"id": "99"}).status_code == 404


@pytest.mark.parametrize("id", ["C#", "C++", "R&D", "a b", "50%25", "http://x.example/terms#é"])
@pytest.mark.parametrize("escapes_ids", [False, True])
def test_any_id_has_its_preview_under_a_name_with_a_space(api, id, escapes_ids):
    table = f"id,label\n{id},the one meant\nR,another\n"
    api.ok("POST", "/v1/taxonomies", files={"file": ("odd ids.csv", table)})
    template = api.ok("GET", "/v1/reconcile/odd ids")["preview"]["url"]
    # As the protocol asks, or as OpenRefine does: `encodeURI` on the whole address.
    by_protocol = template.replace("{{id}}", quote(id, safe=""))
    by_openrefine = quote(template.replace("{{id}}", id), safe=";/?:@&=+$,#")
    page = api.get(by_protocol if escapes_ids else by_openrefine).text
    assert re.findall("<strong>(.*?)<", page) == ["the one meant"]


def test_queries_keep_their_keys_limits_and_types(api, jobs):
    queries = {
        "q0": {"query": "coach driver", "limit": 2},
        "q1": {"query": "chef", "type": "level-1", "type_strict": "should"},
        "q2": {"query": " "},
    }
    answer = reconcile(api, queries).json()
    found = {key: [each["id"] for each in own["result"]] for key, own in answer.items()}
    assert found == {"q0": ["21", found["q0"][1]], "q1": ["1", "2"], "q2": []}
    by_get = api.get(URL, params={"encoder": "none", "queries": json.dumps(queries)})
    assert by_get.json() == answer


@pytest.mark.parametrize("queries", [[], {"q": {"limit": -1}}, {"q": {"query": "a", "type": "x"}}])
def test_bad_queries_are_refused(api, jobs, queries):
    assert reconcile(api, queries).status_code == 422


def test_only_configured_origins_may_read_answers(tmp_path):
    refine = "http://127.0.0.1:3333"
    with Server(tmp_path, allowed_origins=json.dumps([refine])) as server:
        asking = {"access-control-request-method": "POST"}
        allowed = server.api.options(URL, headers=asking | {"origin": refine})
        foreign = server.api.options(URL, headers=asking | {"origin": "http://localhost:4444"})
    assert allowed.headers["access-control-allow-origin"] == refine
    assert foreign.status_code == 403
    assert "access-control-allow-origin" not in foreign.headers
