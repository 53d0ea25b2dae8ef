import json

import pytest

from taxoweave_shared.errors import InvalidInput
from tests.shared.formats.reading import labels, noted, tree

PREFIXES = """@prefix : <http://x/> . @prefix skos: <http://www.w3.org/2004/02/skos/core#> .
@prefix xl: <http://www.w3.org/2008/05/skos-xl#> . @prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix obo: <http://www.geneontology.org/formats/oboInOwl#> .
"""
XML = """<?xml version="1.0" encoding="UTF-8"?>{}
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"
  xmlns:skos="http://www.w3.org/2004/02/skos/core#">
  <skos:Concept rdf:about="{}"><skos:prefLabel>{}</skos:prefLabel></skos:Concept></rdf:RDF>"""


def test_skos_with_narrower_links_and_extended_labels(load):
    text = """:a a skos:Concept ; skos:prefLabel "ruoka"@fi, "food"@en ; skos:narrower :b .
    :b a skos:Concept ; xl:prefLabel [ xl:literalForm "bread"@en-GB ] ; skos:altLabel "loaf" ."""
    imported = load(PREFIXES + text, "t.ttl")
    assert tree(imported) == {"http://x/a": "", "http://x/b": "http://x/a"}
    assert list(labels(imported).values()) == [["food@en", "ruoka@fi"], ["bread@en-gb", "loaf"]]
    english = load(PREFIXES + text, "export", language="en")
    assert list(labels(english).values()) == [["food@en"], ["bread@en-gb", "loaf"]]


def test_cycles_and_unknown_parents_are_dropped_and_noted(load):
    text = """:r a skos:Concept ; skos:broader :gone .
    :b a skos:Concept ; skos:broader :a . :a a skos:Concept ; skos:broader :r, :b .
    :c a skos:Concept ; skos:broader :d . :d a skos:Concept ; skos:broader :c ."""
    imported = load(PREFIXES + text, "t.ttl")
    parents = {name[-1]: above[-1:] for name, above in tree(imported).items()}
    assert parents == {"r": "", "b": "a", "a": "r", "c": "", "d": "c"}
    assert noted(imported, "break a cycle: 2")
    assert noted(imported, "http://x/gone")


def test_owl_classes(load):
    text = """: owl:imports <http://x/more> .
    :BodyPart a owl:Class ; rdfs:subClassOf owl:Thing .
    :lip a owl:Class ; rdfs:label "Upper_Lip" ; obo:hasRelatedSynonym [ rdfs:label "labium" ] ;
      rdfs:subClassOf :BodyPart, [ owl:onProperty :part_of ; owl:someValuesFrom :face ] .
    :face a owl:Class ; owl:equivalentClass [ owl:intersectionOf ( :BodyPart [] ) ] .
    :old a owl:Class ; owl:deprecated true ."""
    imported = load(PREFIXES + text, "t.owl")
    assert list(labels(imported).values()) == [["Body Part"], ["Upper Lip", "labium"], ["face"]]
    assert list(tree(imported).values()) == ["", "http://x/BodyPart", "http://x/BodyPart"]
    assert imported.taxonomy[1].related == ("http://x/face",)
    assert noted(imported, "not fetched: 1 (http://x/more)")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_rdf_xml_with_relative_iris(load, encoding):
    assert labels(load(XML.format("", "1.10", "café").encode(encoding), "t.xml")) == {
        "1.10": ["café"]
    }


def test_entities_may_shorten_iris(load):
    doctype = '<!DOCTYPE rdf:RDF [<!ENTITY x "http://x/">]>'
    assert list(tree(load(XML.format(doctype, "&x;a", "A"), "t.rdf"))) == ["http://x/a"]


@pytest.mark.parametrize(
    ("entities", "cause"),
    [
        ("".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9)), "expands past"),
        ('<!ENTITY e9 SYSTEM "other.txt">', "points outside the file"),
    ],
)
def test_other_entities_are_refused(load, entities, cause):
    with pytest.raises(InvalidInput, match=cause):
        load(XML.format(f'<!DOCTYPE r [<!ENTITY e0 "ha">{entities}]>', "a", "&e9;"), "t.rdf")


def test_json_ld_with_its_own_context_or_a_remote_one(load):
    document = {"@id": "http://x/a", "@type": "Concept", "prefLabel": "A"}
    own = {"@vocab": "http://www.w3.org/2004/02/skos/core#"}
    assert labels(load(json.dumps({"@context": own, **document}), "t.json")) == {
        "http://x/a": ["A"]
    }
    with pytest.raises(InvalidInput, match="nothing is fetched"):
        load(json.dumps({"@context": "https://context.invalid/c", **document}), "t.json")


def test_a_syntax_error_names_its_line(load):
    with pytest.raises(InvalidInput, match=r"t\.ttl: .*line 5"):
        load(PREFIXES + ":a a nowhere:Concept .", "t.ttl")


def test_obo(load):
    text = """format-version: 1.2

[Term]
id: X:1
name: cell ! a comment
def: "A \\"unit\\"." [PMID:1]
is_a: X:2

[Term]
id: X:2
name: neuron
synonym: "nerve cell" EXACT []
is_a: X:1 {source="x"} ! cell
relationship: part_of X:1

[Term]
id: X:3
is_obsolete: true

[Typedef]
id: part_of
"""
    imported = load(text, "t.obo")
    assert tree(imported) == {"X:1": "", "X:2": "X:1"}
    assert labels(imported) == {"X:1": ["cell"], "X:2": ["neuron", "nerve cell"]}
    assert (imported.taxonomy[0].description, imported.taxonomy[1].related) == (
        'A "unit".',
        ("X:1",),
    )
    assert noted(imported, "Obsolete terms, kept only as statements: 1")
