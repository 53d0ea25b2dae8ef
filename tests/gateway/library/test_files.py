"""Files through the commands and routes."""

import csv
import io
import json

import pytest

from taxoweave_shared.contracts.values import EXAMPLE_TAXONOMY
from taxoweave_shared.formats.mappings import read_mappings

JOBS = "Kind,Under,label_en,label_it\nfood,,Food,Cibo\nbaker,food,Baker,\ncook,food,baker,Cuoco\n"
COLUMNS = ("--id-column", "kind", "--parent-column", "under")
RANKED = "source_id,rank,target_id\na,2,y\na,1,x\nb,1,z\n"


def test_inspect_reports_contents_and_quality(cli, tmp_path):
    (tmp_path / "jobs.csv").write_text(JOBS)
    report = json.loads(cli("inspect", "jobs.csv", *COLUMNS).stdout)
    assert [report[n] for n in ("concepts", "roots", "edges", "depth", "labels")] == [3, 1, 2, 2, 5]
    assert report["languages"] == ["en", "it"]
    assert report["quality"]["missing_labels"]["it"]["examples"] == ["baker"]
    assert report["quality"]["duplicate_labels"]["examples"][0]["ids"] == ["baker", "cook"]


def test_convert_to_skos_and_back_in_one_language(cli, tmp_path):
    (tmp_path / "jobs.csv").write_text(JOBS)
    cli("convert", "jobs.csv", *COLUMNS, "--out", "jobs.ttl")
    done = cli("convert", "jobs.ttl", "--language", "it", "--out", "back.csv")
    assert "Languages left out: en" in done.stderr
    assert (tmp_path / "back.csv").read_text().splitlines()[:2] == [
        "id,parent,label,alt_labels,description,language",
        "food,,Cibo,,,it",
    ]


def test_each_side_of_an_alignment_has_its_own_options(cli, tmp_path):
    (tmp_path / "jobs.csv").write_text(JOBS)
    arguments = ("jobs.csv", "jobs.csv", "--target-sheet", "x", "--out", "o.sssom.tsv")
    assert "no sheet 'x'" in cli("align", *arguments, status=1).stderr.splitlines()[-1]


def test_a_folder_of_very_many_files(cli, tmp_path):
    (tmp_path / "terms").mkdir()
    for at in range(1100):
        (tmp_path / "terms" / f"{at}.txt").write_text(f"term {at}")
    assert json.loads(cli("inspect", "terms").stdout)["concepts"] == 1100


def test_a_faulty_upload_names_its_file_and_row(api):
    answer = api.post("/v1/taxonomies", files={"file": ("t.csv", "id,parent,label\na,b,A\n")})
    assert answer.status_code == 422
    assert answer.json()["detail"] == "t.csv, row 2: the parent 'b' is not in the file"


def test_mappings_convert_between_formats(cli, tmp_path):
    (tmp_path / "m.csv").write_text("source,target,relation\n1.10,a b,broad\n")
    cli("convert", "m.csv", "--mappings", "--out", "m.sssom.tsv")
    assert read_mappings(tmp_path / "m.sssom.tsv") == read_mappings(tmp_path / "m.csv")


def test_evaluate_turns_reversed_gold_round(cli, tmp_path):
    (tmp_path / "s.csv").write_text(RANKED)
    (tmp_path / "gold.csv").write_text("source_id,target_id\ny,a\nz,b\nz,c\nz,d\n")
    result = json.loads(cli("evaluate", "s.csv", "gold.csv", "--top", 2).stdout)
    assert (result["sources"], result["top"], result["mrr"]) == (4, [0.25, 0.5], 0.375)
    assert "count as wrong: 2 (c, d)" in result["notes"][0]


def test_evaluate_ranks_other_tools_mappings_by_confidence(api):
    files = {
        "suggestions": ("s.csv", "source,target,score\na,x,0.2\na,y,0.9\n"),
        "gold": ("g.csv", "source,target\na,y\n"),
    }
    assert api.post("/v1/accuracy", files=files).json()["mrr"] == 1


@pytest.mark.parametrize(
    ("files", "cause"),
    [({}, "either a file"), ({"suggestions": ("s.csv", RANKED)}, "ids such as 'p'")],
)
def test_an_evaluation_that_cannot_be_made(api, files, cause):
    answer = api.post("/v1/accuracy", files={"gold": ("g.csv", "source,target\np,q\n"), **files})
    assert (answer.status_code, cause in answer.json()["detail"]) == (422, True)


@pytest.fixture(scope="module")
def run(api):
    source = [{"id": 'chef "de rang"', "label": "baker"}, {"id": "1.10", "label": "bus driver"}]
    return api.run("/v1/alignments", source=source, target=EXAMPLE_TAXONOMY, encoder="none")


@pytest.mark.parametrize("name", ["sssom.tsv", "ttl", "rdf", "eures.csv"])
def test_a_runs_proposed_rows_export_as_mappings_that_serve_as_gold(api, run, tmp_path, name):
    rows = csv.DictReader(io.StringIO(api.export(run).decode("utf-8-sig")))
    proposed = [(row["source_id"], row["target_id"]) for row in rows if row["proposed"] == "true"]
    path = tmp_path / f"m.{name}"
    path.write_bytes(api.export(run, name))
    assert [(m.source_id, m.target_id) for m in read_mappings(path)] == proposed
    gold = {"gold": (path.name, path.read_bytes())}
    rated = api.post("/v1/accuracy", files=gold, data={"run": run["id"]}).json()
    assert (rated["mrr"], rated["wmrr"]) == (1, 1)
