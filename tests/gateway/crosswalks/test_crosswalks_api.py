import json

import pandas as pd
import pytest

import taxoweave as tw
from tests import reviews
from tests.reviews import vote

JOBS = [{"code": code, "jobs": n} for code, n in (("a", 100), ("b", 10), ("c", 1))]


@pytest.fixture
def client(server):
    return tw.connect(server.url, quiet=True)


@pytest.fixture
def path(server):
    return reviews.alignment(server)


@pytest.fixture
def run(client, path):
    return client.get_run(path.rpartition("/")[2])


def converted(client, crosswalk, **options):
    table = client.recode(pd.DataFrame(JOBS), crosswalk, code_column="code", sum="jobs", **options)
    return {row["code"] or row["label"]: row["jobs"] for row in table}, table.notes


def test_a_run_converts_by_its_decisions_and_then_by_its_draft(client, api, path, run):
    rows, notes = converted(client, run)
    assert rows == {"12": 10, "21": 1, "Not converted: a is undecided (90.1% of jobs)": 100}
    assert notes[0].startswith("The run's 4 sources: 3 taken from the engine's draft, 1 undecided")
    assert notes[-1].endswith("9.9% goes by pairs that no one has reviewed")
    assert converted(client, run, undecided="first")[0] == {"12": 110, "21": 1}

    step = run.review.split("a", {"11": 0.8, "13": None})
    vote(api, path, "b", "12", "reject")
    vote(api, path, "c", None, "reject")
    assert converted(client, run, undecided="first")[0] == {
        "11": 90,
        "13": 20,
        "Not converted: c has no match (0.9% of jobs)": 1,
    }
    vote(api, path, "a", "13", "reject", reviewer="bob")
    assert "Not converted: a is undecided (90.1% of jobs)" in converted(client, run)[0]
    run.review.undo(step)
    assert "11" not in converted(client, run)[0]


def test_a_weight_needs_an_accepted_match(api, path):
    ballot = {"source_id": "a", "target_id": "11", "verdict": "reject", "weight": 0.5}
    assert "a weight goes with" in api.post(f"{path}/votes", json=ballot).json()["detail"]


@pytest.mark.parametrize("format", ["sssom.tsv", "xkos.ttl", "correspondence.xlsx", "ttl"])
def test_what_is_published_converts_as_the_run_does(client, run, tmp_path, format):
    with pytest.raises(tw.InvalidInput, match="no accepted pair; review the run"):
        client.publish(run, tmp_path / f"x.{format}")
    run.review.split("a", {"11": 0.8, "13": 0.2})
    stated = {"source_prefix": "ours=https://example.org/job/", "creator": "The Office"}
    file = client.publish(run, tmp_path / f"x.{format}", undecided="proposed", **stated)
    assert converted(client, file)[0] == {"11": 80, "12": 10, "13": 20, "21": 1}


def test_checking_a_run_and_a_file(client, run, server):
    run.review.split("a", {"12": None, "21": None})
    found = client.check(run)
    assert found["shapes"] == {"1:1": 1, "1:n": 0, "n:1": 0, "n:m": 1}
    assert [(row["finding"], row["source_id"], row["target_id"]) for row in found.findings] == [
        ("hierarchy", "a", "21"),
        ("uncovered target", None, "11"),
        ("uncovered target", None, "13"),
    ]
    sides = {side: run.request[side] for side in ("source", "target")}
    assert client.check(client.weigh(run), **sides).findings.rows == found.findings.rows


def test_results_feed_each_other_and_nothing_is_stored(client, run, server):
    def stored():
        return {each.name for each in (server.data / "artifacts").glob("[mft]*/*")}

    before = stored()
    there_and_back = client.chain(run, client.invert(run))
    assert converted(client, there_and_back)[0]["b"] == 10
    assert stored() <= before


def test_a_reader_may_convert_by_stored_mappings(api, keys):
    name = api.ok("POST", "/v1/mappings", files={"file": ("ax.csv", b"from,to\na,x\n")})["id"]
    key = api.ok("POST", "/v1/keys", json={"name": "rita", "role": "reader"})["key"]
    answer = api.post(
        "/v1/recode",
        data={"crosswalk": name, "code_column": "code", "sum": "n"},
        files={"file": ("t.csv", b"code,n,note\na,2,=1+1\n")},
        headers={"authorization": f"Bearer {key}"},
    )
    assert answer.text == "code,label,n,note\nx,,2,'=1+1\n"


def test_the_commands(cli, tmp_path):
    (tmp_path / "t.csv").write_text("isco,n,pay\n110,10,3\n")
    (tmp_path / "x.csv").write_text("source_id,target_id,weight\n0110,x,0.3\n0110,y,0.7\n")
    values = "--code-column", "isco", "--sum", "n", "--mean", "pay"
    cli("recode", "t.csv", "x.csv", *values, "--out", "out.csv")
    assert (tmp_path / "out.csv").read_text() == "code,label,n,pay\nx,,3,3\ny,,7,3\n"
    assert json.loads(cli("check", "x.csv").stdout)["shapes"]["1:n"] == 1
    stated = "--creator", "A", "--creator", "B", "--version", "2", "--issued", "2027-01-31"
    cli("publish", "x.csv", *stated, "--out", "x.sssom.tsv")
    assert "#creator_label:\n#- A\n#- B\n" in (tmp_path / "x.sssom.tsv").read_text()
