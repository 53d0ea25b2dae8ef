import csv

import pytest

from benchmarks import harness

SOURCE = "id,label\na,Bread bakers\nb,Coach driver\nc,Patissier\n"
TARGET = "id,parent,label\n1,,food\n11,1,baker\n12,1,cook\n2,,transport\n21,2,bus driver\n"


@pytest.fixture
def aligned(cli, tmp_path):
    (tmp_path / "source.csv").write_text(SOURCE)
    (tmp_path / "target.csv").write_text(TARGET)

    def run(*options, status=0):
        done = cli("align", "source.csv", "target.csv", "--out", "out.csv", *options, status=status)
        rows = (
            [] if status else list(csv.DictReader((tmp_path / "out.csv").read_text().splitlines()))
        )
        return {row["source_id"]: row for row in rows if row["rank"] == "1"}, done.stderr

    return run


def test_the_default_method_with_the_default_encoder(aligned):
    firsts, _ = aligned()
    assert (firsts["a"]["target_id"], firsts["b"]["target_id"]) == ("11", "21")


def test_a_run_is_kept_to_a_level_of_each_side(aligned, tmp_path):
    (tmp_path / "source.csv").write_text("id,parent,label\nf,,Food\na,f,Bakers\nt,,Transport\n")
    firsts, _ = aligned("--encoder", "none", "--level", "leaves", "--source-level", "1")
    assert firsts.keys() == {"f", "t"}
    assert firsts["t"]["target_id"] == "21"
    _, messages = aligned("--encoder", "none", "--level", "twigs", status=1)
    assert "give a number from 1 to 1000, or 'leaves'" in messages


def test_only_the_level_that_was_mapped_is_reviewed(api):
    source = [{"id": "f", "label": "food"}, {"id": "a", "label": "baker", "parents": ["f"]}]
    request = {"source": source, "target": source, "encoder": "none", "source_level": "leaves"}
    run = api.run("/v1/alignments", **request)
    assert [each["id"] for each in api.ok("GET", f"/v1/runs/{run['id']}/queue")["items"]] == ["a"]


def test_known_mappings_may_run_the_other_way_and_those_left_out_are_noted(aligned, tmp_path):
    (tmp_path / "known.csv").write_text("source_id,target_id\n12,c\n99,a\n")
    firsts, messages = aligned("--encoder", "none", "--known", "known.csv")
    assert (firsts["c"]["target_id"], firsts["c"]["proposed"]) == ("12", "true")
    assert "1 of 2 known mappings were not used" in messages


def test_known_mappings_of_other_taxonomies_are_refused(aligned, tmp_path):
    (tmp_path / "known.csv").write_text("source_id,target_id\nx,y\n")
    _, messages = aligned("--encoder", "none", "--known", "known.csv", status=1)
    assert "all the known mappings name a concept that is not in its taxonomy" in messages


def test_a_server_refuses_an_encoder_that_it_does_not_list(aligned):
    _, messages = aligned("--encoder", "someone/else", status=1)
    assert "not in TAXOWEAVE_ENCODERS" in messages


@pytest.mark.usefixtures("real_data")
def test_real_classifications_without_an_encoder(cli, tmp_path):
    sides = harness.taxonomy("cp2011"), harness.taxonomy("esco-1.0.8-it")
    cli("align", *sides, "--level", 4, "--encoder", "none", "--out", "out.csv")
    figures = harness.score("ranking", tmp_path / "out.csv", "cp2011-isco")
    assert figures["mrr"] >= 0.82
    assert figures["proposed_precision"] >= 0.9
    assert figures["calibration_error"] <= 0.1
