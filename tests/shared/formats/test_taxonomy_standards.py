"""JSKOS, ClaML, SDMX, OWL/XML and YAML."""

import json

import pytest

from taxoweave_shared.errors import InvalidInput, TooLarge
from taxoweave_shared.formats.taxonomies.export import write_taxonomy
from taxoweave_shared.model.taxonomy import Note
from tests.shared.formats.reading import labels, noted, tree

TREES = {"uri": "x:t", "prefLabel": {"de": "Bäume", "-": ""}, "narrower": [None], "stock": "12"}
OAKS = {
    "@context": "https://context.invalid/jskos.json",
    "uri": "x:o",
    "notation": ["1.10"],
    "prefLabel": {"de": "Eichen"},
    "altLabel": {"la": ["Quercus"]},
    "broader": [{"uri": "x:t"}],
    "deprecated": True,
}
SCHEME = {"uri": "x:s", "prefLabel": {"de": "Wald"}}


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("t.ndjson", f"{json.dumps(TREES)}\n{json.dumps(OAKS)}\n"),
        ("t.json", json.dumps([TREES, OAKS], indent=1)),
        ("t.json", json.dumps(SCHEME | {"concepts": [TREES, OAKS]})),
        ("t.jsonld", json.dumps(SCHEME | {"topConcepts": [TREES | {"narrower": [OAKS]}]})),
    ],
    ids=["lines", "list", "scheme", "nested"],
)
def test_jskos(load, name, text):
    imported = load(text, name)
    assert tree(imported) == {"x:t": "", "x:o": "x:t"}
    assert labels(imported) == {"x:t": ["Bäume@de"], "x:o": ["Eichen@de", "Quercus@la"]}
    trees, oaks = map(imported.taxonomy.concept, ("x:t", "x:o"))
    assert (trees.columns, oaks.code, oaks.deprecated) == ((("stock", "12"),), "1.10", True)


def test_jskos_without_uris_goes_by_notations(load):
    records = [
        {"notation": ["1"], "prefLabel": {"en": "a"}},
        {"notation": ["11"], "prefLabel": {"en": "b"}, "broader": [{"notation": ["1"]}]},
    ]
    assert tree(load(json.dumps(records), "t.json")) == {"1": "", "11": "1"}


def rubric(text, kind="preferred"):
    return f'<Rubric kind="{kind}"><Label xml:lang="en">{text}</Label></Rubric>'


def test_claml_with_modifiers(load):
    excluded = (
        '<Fragment>burns:</Fragment><Fragment>sun<Reference class="in brackets">S1</Reference>'
        "</Fragment>"
    )
    text = f"""<?xml version="1.0"?><!DOCTYPE ClaML SYSTEM "ClaML.dtd"><!-- <Other> -->
    <ClaML version="2.0.0"><Title name="X">Mishaps</Title>
    <ModifierClass modifier="side" code=".1">{rubric("left")}</ModifierClass>
    <ModifierClass modifier="side" code=".2">{rubric("right")}</ModifierClass>
    <Class code="B" kind="block"><SubClass code="B1"/><ModifiedBy code="side"/>
      {rubric("Burns")}{rubric(excluded, "exclusion")}</Class>
    <Class code="B1" kind="category"><Meta name="Age" value="any"/>{rubric("Hand")}</Class>
    <Class code="B2"><SuperClass code="B"/><ExcludeModifier code="side"/>{rubric("Nose")}</Class>
    <Class code="B3"><SuperClass code="B"/>
      <ModifiedBy code="side" all="false"><ValidModifierClass code=".2"/></ModifiedBy></Class>
    </ClaML>"""
    imported = load(text, "t.xml")
    below = {"B1.1": "B1", "B1.2": "B1", "B3.2": "B3"}
    assert tree(imported) == {"B": "", "B1": "B", "B2": "B", "B3": "B"} | below
    assert labels(imported)["B1.1"] == ["Hand: left@en"]
    assert imported.taxonomy[0].notes == (Note("exclusion", "burns: sun (S1)", "en"),)
    assert imported.taxonomy[1].columns == (("kind", "category"), ("Age", "any"))


def sdmx(version, lists):
    schemas = f"http://www.sdmx.org/resources/sdmxml/schemas/{version}"
    return f"""<m:Structure xmlns:m="{schemas}/message" xmlns:s="{schemas}/structure"
      xmlns:c="{schemas}/common"><m:Structures>{lists}</m:Structures></m:Structure>"""


def code_list(name, parent):
    return f"""<s:Codelist id="{name}"><s:Code id="01"><c:Name xml:lang="fr">Fruits</c:Name>
      <c:Name xml:lang="en">Fruit</c:Name></s:Code>
    <s:Code id="P"><c:Name xml:lang="en">Pears</c:Name><s:Parent>{parent}</s:Parent></s:Code>
    </s:Codelist>"""


CODES = [
    {"id": "01", "name": "Fruit", "names": {"fr": "Fruits", "en": "Fruit"}},
    {"id": "P", "names": {"en": "Pears"}, "parent": "01"},
]
OLD_LIST = """<s:CodeList id="F"><s:Code value="01"><s:Description xml:lang="fr">Fruits
</s:Description><s:Description xml:lang="en">Fruit</s:Description></s:Code>
<s:Code value="P" parentCode="01"><s:Description xml:lang="en">Pears</s:Description></s:Code>
</s:CodeList>"""


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("t.xml", sdmx("v2_0", OLD_LIST)),
        ("t.xml", sdmx("v2_1", code_list("F", '<Ref id="01"/>'))),
        ("download", sdmx("v3_0", code_list("F", "01"))),
        ("t.json", json.dumps({"meta": {}, "data": {"codelists": [{"id": "F", "codes": CODES}]}})),
    ],
    ids=["2.0", "2.1", "3.0", "json"],
)
def test_sdmx(load, name, text):
    imported = load(text, name)
    assert tree(imported) == {"01": "", "P": "01"}
    assert labels(imported) == {"01": ["Fruit@en", "Fruits@fr"], "P": ["Pears@en"]}


def test_one_of_several_code_lists_must_be_chosen(load):
    text = sdmx("v3_0", code_list("A", "01") + code_list("B", ""))
    with pytest.raises(InvalidInput, match=r"`sheet` must name .* A \(2\), B \(2\)"):
        load(text, "t.xml")
    assert tree(load(text, "t.xml", sheet="b")) == {"01": "", "P": ""}


def test_owl_xml(load):
    text = """<Ontology xmlns="http://www.w3.org/2002/07/owl#" ontologyIRI="http://x/o">
    <Prefix name="" IRI="http://x/o#"/>
    <Declaration><Class IRI="#Boat"/></Declaration><Declaration><Class IRI="#Sail"/></Declaration>
    <Declaration><Class abbreviatedIRI=":Yacht"/></Declaration>
    <EquivalentClasses><Class IRI="#Yacht"/><ObjectIntersectionOf><Class IRI="#Boat"/>
      <ObjectSomeValuesFrom><ObjectProperty IRI="#has"/><Class IRI="#Sail"/></ObjectSomeValuesFrom>
      <ObjectMinCardinality cardinality="1"><ObjectProperty IRI="#has"/></ObjectMinCardinality>
    </ObjectIntersectionOf></EquivalentClasses>
    <AnnotationAssertion><AnnotationProperty abbreviatedIRI="rdfs:label"/><IRI>#Yacht</IRI>
      <Literal xml:lang="nl">jacht</Literal></AnnotationAssertion>
    <DLSafeRule><Body/></DLSafeRule></Ontology>"""
    imported = load(text, "t.owl")
    yacht = imported.taxonomy.concept("http://x/o#Yacht")
    assert (yacht.label, *yacht.parents, *yacht.related) == (
        *("jacht", "http://x/o#Boat", "http://x/o#Sail"),
    )
    assert noted(imported, "axioms left out: 1 (DLSafeRule)")
    assert b"owl:minCardinality" in write_taxonomy(imported.taxonomy, "ttl")


@pytest.mark.parametrize("root", ["ClaML", "Ontology"])
def test_xml_entities_are_not_expanded_far(load, root):
    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    with pytest.raises(InvalidInput, match="expands past"):
        load(f'<!DOCTYPE r [<!ENTITY e0 "ha">{entities}]><{root}>&e9;</{root}>', "t.xml")


@pytest.mark.parametrize("children", ["children", "subclasses"])
def test_yaml_scalars_stay_text(load, children):
    text = f"""regions:
    - id: 01
      name: {{en: North, de: Norden}}
      {children}:
        - {{id: 01.10, name: {{en: NO}}}}"""
    imported = load(text, "t.yaml")
    assert tree(imported) == {"01": "", "01.10": "01"}
    assert labels(imported) == {"01": ["North@en", "Norden@de"], "01.10": ["NO@en"]}


def test_yaml_whose_keys_are_labels(load):
    imported = load("Boats:\n  Yachts:\n  Rafts: [log raft]\nCars: ~\n", "t.yml")
    assert [each.label for each in imported.taxonomy] == [
        *("Boats", "Yachts", "Rafts", "log raft", "Cars")
    ]
    assert imported.taxonomy.levels == [1, 2, 2, 3, 1]


def test_yaml_aliases_are_bounded(load):
    lines = [f"a{n + 1}: &a{n + 1} [{', '.join([f'*a{n}'] * 9)}]" for n in range(9)]
    with pytest.raises(TooLarge, match="aliases"):
        load("\n".join(["a0: &a0 x", *lines]), "t.yaml")
    with pytest.raises(InvalidInput, match="within its anchor"):
        load("&a [*a]", "t.yaml")


@pytest.mark.parametrize(
    "text",
    [
        "- {id: a, name: A, children: [b]}\n- {id: b, name: B, children: []}",
        "- {id: a, name: A, children: [{id: b}]}\n- {id: b, name: B, tags: [{id: t, name: T}]}",
        "children:\n- {id: a, name: A, items: [{id: b, name: B}]}",
    ],
)
def test_children_by_id_or_under_another_name(load, text):
    assert tree(load(text, "t.yaml")) == {"a": "", "b": "a"}
