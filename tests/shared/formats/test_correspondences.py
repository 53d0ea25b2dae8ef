"""Weights, codes and a publisher's own words in the mapping formats."""

import csv
import io
from dataclasses import replace

import pytest
import yaml
from pydantic import ValidationError
from pyoxigraph import RdfFormat, Store

from taxoweave_shared.errors import InvalidInput
from taxoweave_shared.formats.mappings import MAPPING_FORMATS, About, read_mappings, write_mappings
from taxoweave_shared.formats.mappings.publication import Publication
from taxoweave_shared.formats.notes import Notes
from taxoweave_shared.model.mapping import Mapping
from taxoweave_shared.model.suggestion import Relation


def pair(source, target, relation=None, weight=None):
    labels = {"source_label": f"Title {source}", "target_label": f'"{target}", too' * bool(target)}
    codes = {"source_code": f"0{source}", "target_code": (target and f"{target}.10") or ""}
    return Mapping(source, target, relation, weight=weight, **labels, **codes)


TABLE = [
    pair("1", "7", Relation.NARROW, 1 / 3),
    replace(pair("1", "8", Relation.CLOSE, 2e-05), unreviewed=True, comment="=mostly"),
    pair("2", "8", Relation.BROAD, 0.0),
    pair("3", "9", Relation.EXACT),
    pair("4", None),
]
OURS = Publication(
    title="Jobs: ours to theirs",
    license="CC BY 4.0",
    version="1.10",
    creator=["Statistics Office", "https://ror.org/000000000"],
    issued="2027-01-31",
    iri="https://example.org/tables/1",
    source_prefix="soc=https://example.org/soc/",
    target_prefix="isco=https://example.org/isco/C",
)


def again(tmp_path, format, about, notes=None):
    (path := tmp_path / f"m.{format}").write_bytes(write_mappings(TABLE, format, about, notes))
    return read_mappings(path, notes)


@pytest.mark.parametrize("format", MAPPING_FORMATS)
def test_weights_come_back_or_are_said_to_be_lost(tmp_path, format):
    read = again(tmp_path, format, About(), notes := Notes())
    if format == "eures.csv":
        assert any(line.startswith("Weights left out") for line in notes.lines())
    else:
        assert [m.weight for m in read[:4]] == pytest.approx([m.weight for m in TABLE[:4]])


@pytest.mark.parametrize("format", ["csv", "xlsx", "json", "sssom.tsv", "xkos.ttl"])
def test_codes_labels_and_relations_come_back(tmp_path, format):
    assert again(tmp_path, format, About())[1:] == TABLE[1:]


@pytest.mark.parametrize("names", [("SOC 2018", "ISCO-08"), ("target", "level count"), ("a", "a")])
@pytest.mark.parametrize("format", ["correspondence.csv", "correspondence.xlsx"])
def test_a_correspondence_table_reads_back_by_code(tmp_path, format, names):
    by_code = [
        replace(m, source_id=m.source_code, target_id=m.target_code or None, source_code="")
        for m in TABLE
    ]
    read = again(tmp_path, format, About(*names), notes := Notes())
    assert read[1:] == [replace(m, target_code="") for m in by_code[1:]]
    assert notes.lines() == []


def test_a_correspondence_table_flags_the_parts():
    text = write_mappings(TABLE, "correspondence.csv", About("SOC", "ISCO")).decode()
    rows = csv.DictReader(io.StringIO(text))
    assert [(r["SOC code"], r["Part of SOC"], r["ISCO code"], r["Part of ISCO"]) for r in rows] == [
        ("01", "*", "7.10", ""),
        ("01", "*", "8.10", "*"),
        ("02", "", "8.10", "*"),
        ("03", "", "9.10", ""),
        ("04", "", "", ""),
    ]


def test_sssom_has_the_publishers_words():
    lines = write_mappings(TABLE, "sssom", About(publication=OURS)).decode().splitlines()
    header = yaml.safe_load("\n".join(line[1:] for line in lines if line.startswith("#")))
    assert header.pop("curie_map").items() >= {("isco", "https://example.org/isco/C")}
    assert header == {
        "creator_id": ["ror:000000000"],
        "creator_label": ["Statistics Office"],
        "license": "https://creativecommons.org/licenses/by/4.0/",
        "mapping_set_id": "https://example.org/tables/1",
        "mapping_set_title": "Jobs: ours to theirs",
        "mapping_set_version": "1.10",
        "mapping_tool": "Taxoweave",
        "publication_date": "2027-01-31",
    }
    assert lines[-2].split("\t")[:5:4] == ["soc:3", "isco:9"]


def test_xkos_answers_the_usual_query():
    store = Store()
    store.load(write_mappings(TABLE, "xkos", About(publication=OURS)), RdfFormat.TURTLE)
    query = """
        PREFIX xkos: <http://rdf-vocabulary.ddialliance.org/xkos#>
        PREFIX skos: <http://www.w3.org/2004/02/skos/core#>
        SELECT ?from ?to { <https://example.org/tables/1> a xkos:Correspondence ;
            xkos:compares <https://example.org/soc/> ; xkos:madeOf ?each .
            ?each a xkos:ConceptAssociation ; xkos:sourceConcept/skos:notation ?from ;
                xkos:targetConcept/skos:notation ?to }"""
    found = {(row["from"].value, row["to"].value) for row in store.query(query)}
    assert found == {(m.source_code, m.target_code) for m in TABLE[:4]}


def test_an_association_of_several_concepts_gives_each_pair(saved):
    text = """@prefix x: <http://rdf-vocabulary.ddialliance.org/xkos#> .
        [] x:sourceConcept <urn:a:1> ; x:targetConcept <urn:b:1>, <urn:b:2> ."""
    assert read_mappings(saved("m.ttl", text)) == [
        Mapping("urn:a:1", "urn:b:1"),
        Mapping("urn:a:1", "urn:b:2"),
    ]


@pytest.mark.parametrize(
    "stated",
    [{"license": "mine"}, {"source_prefix": "soc"}, {"source_prefix": "skos=https://a.example/"}],
)
def test_what_would_make_an_invalid_file_is_refused(stated):
    with pytest.raises(ValidationError):
        Publication(**stated)


def test_weights_are_read_as_people_write_them(saved):
    text = "from;to;Share\na;x;0,25\na;y;75 %\nb;x;1.200\nb;y;\n"
    assert [m.weight for m in read_mappings(saved("m.csv", text))] == [0.25, 0.75, 1200, None]
    with pytest.raises(InvalidInput, match="row 2: the weight '-1' is not"):
        read_mappings(saved("m.csv", "from,to,weight\na,x,-1\n"))


@pytest.mark.parametrize(("last", "weights"), [("1", [0.2, 0.8, 1]), ("0.7", [None] * 3)])
def test_shares_are_known_by_adding_up(saved, last, weights):
    text = f"old,new,afact\n11,1,0.2\n11,2,0.8\n12,2,{last}\n"
    assert [m.weight for m in read_mappings(saved("m.csv", text))] == weights
