"""A frame or a list gives what the same data gives as a file."""

import pandas as pd
import polars as pl
import pytest

import taxoweave as tw
from tests.servers import EXAMPLES

OCCUPATIONS, ADS = EXAMPLES / "occupations.csv", EXAMPLES / "job-ads.jsonl"


@pytest.mark.parametrize(
    "load",
    [
        pd.read_csv,  # The parents' column has gaps, so its ids become floats.
        lambda path: pd.read_csv(path).set_index("id"),
        lambda path: pd.read_csv(path).convert_dtypes(),
        lambda path: pd.read_csv(path, dtype=str).to_dict("records"),
        pl.read_csv,
        pl.scan_csv,
        str,
    ],
)
def test_a_frame_is_the_taxonomy_that_its_file_is(load):
    assert tw.read(load(OCCUPATIONS)).id == tw.read(OCCUPATIONS).id


@pytest.mark.parametrize("kind", [list, tuple, iter, pd.Series, pl.Series])
def test_labels_in_a_list_stay_as_they_are(kind):
    labels = ["label", "cook, head", "=SUM(A1)", "nan", "age > 65", "0110", 'chef "de rang"']
    assert [row["label"] for row in tw.read(kind(labels))] == labels


def test_a_taxonomy_comes_back_from_its_own_frame():
    stored = tw.read(OCCUPATIONS)
    assert tw.read(stored.to_pandas()).id == tw.read(stored.to_polars()).id == stored.id


def test_a_corpus_may_be_a_frame_or_its_texts():
    ads = pd.read_json(ADS, lines=True)
    how = {"limit": 5, "encoder": "none"}
    from_file = tw.enrich(OCCUPATIONS, ADS, field="title", **how)
    assert len(from_file) == 15
    assert tw.enrich(OCCUPATIONS, ads, field="title", **how).rows == from_file.rows
    assert tw.read_corpus(ads["title"]).summary["documents"] == len(ads)


def test_known_mappings_may_be_pairs():
    run = tw.align(["cook"], ["baker", "cook"], known=[("cook", "baker")], encoder="none")
    assert (run[0]["target_id"], run[0]["confidence"]) == ("baker", 1)


@pytest.mark.parametrize(
    ("data", "error", "cause"),
    [
        ([], tw.InvalidInput, "no rows"),
        (pd.DataFrame({"label": []}), tw.InvalidInput, "no rows"),
        ({"label": ["cook"]}, tw.InvalidInput, "not a dict"),
        (7, tw.InvalidInput, "not a int"),
        ([("1", "cook")], tw.InvalidInput, "use dicts"),
        ([str(OCCUPATIONS)], tw.InvalidInput, "could be a text or a file"),
        ("no/such.csv", tw.NotFound, "there is no such file"),
        ("x" * 5000, tw.NotFound, "nothing stored has that name"),
    ],
)
def test_what_cannot_be_read_is_named(data, error, cause):
    with pytest.raises(error, match=cause):
        tw.read(data)
