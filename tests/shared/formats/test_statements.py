"""All that an RDF file says comes back, and none of it goes stale in a later version."""

import gzip

import pytest
from msgspec.structs import replace
from pyoxigraph import CanonicalizationAlgorithm, Dataset, RdfFormat, parse

from taxoweave_shared.formats.notes import Notes
from taxoweave_shared.formats.taxonomies.export import write_taxonomy
from taxoweave_shared.model.taxonomy import Concept, Description, Label, Note
from taxoweave_shared.platform.store.artifacts import Store, id_of
from taxoweave_shared.platform.store.taxonomies import load_taxonomy, save_taxonomy
from tests.shared.formats.reading import noted, tree
from tests.taxonomies import outline

X = "http://x/"
PREFIXES = """@prefix : <http://x/> . @prefix s: <http://www.w3.org/2004/02/skos/core#> .
@prefix xl: <http://www.w3.org/2008/05/skos-xl#> . @prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> . @prefix dc: <http://purl.org/dc/terms/> .
"""
DRINKS = """:all a s:ConceptScheme ; dc:title "Drinks"@en ; dc:creator [ rdfs:label "Us" ] ;
  s:hasTopConcept :hot, :cold .
:hot a s:Concept ; s:prefLabel "hot  drinks"@en ; s:topConceptOf :all ; s:narrower :tea .
:cold a s:Concept ; s:prefLabel "cold drinks"@en ; s:topConceptOf :all ; s:broader :elsewhere .
:tea a s:Concept ; xl:prefLabel :teaLabel ; s:prefLabel "tea"@en, "Tee"@de ; s:inScheme :all ;
  s:hiddenLabel "tee"@en ; s:broader :hot ; s:notation "1"^^:ours, "T"^^:theirs ;
  s:definition "Leaves."@en, "In water."@en ; s:historyNote "Since 1999"@en ;
  s:closeMatch <http://y/9> ; :price 1.50 .
:teaLabel a xl:Label ; xl:literalForm "tea"@en ; dc:source "a menu" .
:chai a s:Concept ; s:broader :tea ; s:broaderTransitive :tea, :hot ;
  owl:deprecated true ; dc:isReplacedBy :tea .
"""


def graph(content, format=RdfFormat.TURTLE):
    dataset = Dataset(parse(content, format))
    dataset.canonicalize(CanonicalizationAlgorithm.UNSTABLE)
    return set(dataset)


def changed(taxonomy, name, **fields):
    return taxonomy.with_concepts(
        replace(each, **fields) if each.id == X + name else each for each in taxonomy
    )


def assert_differs(before, after, gone, new):
    old, now = (graph(write_taxonomy(each, "ttl")) for each in (before, after))
    assert (old - now, now - old) == (graph(PREFIXES + gone), graph(PREFIXES + new))


@pytest.fixture
def drinks(load):
    return load(PREFIXES + DRINKS, "t.ttl").taxonomy


def test_the_model_has_what_it_has_a_place_for(drinks):
    tea, chai = drinks.concept(f"{X}tea"), drinks.concept(f"{X}chai")
    assert Label("tee", "en", hidden=True) in tea.labels
    assert (tea.code, tea.notations) == ("1", ("T",))
    assert tea.notes == (Note("history", "Since 1999", "en"),)
    assert (chai.deprecated, chai.replaced_by) == (True, (tea.id,))
    assert (drinks.scheme.iri, drinks.scheme.title) == (f"{X}all", "Drinks")


def test_every_statement_survives_the_store_and_json(drinks, load, tmp_path):
    store = Store(tmp_path / "store")
    stored = load_taxonomy(store, save_taxonomy(store, drinks))
    again = load(write_taxonomy(stored, "json"), "t.json").taxonomy
    assert graph(write_taxonomy(again, "ttl")) == graph(PREFIXES + DRINKS)
    assert graph(write_taxonomy(again, "rdf"), RdfFormat.RDF_XML) == graph(PREFIXES + DRINKS)
    assert write_taxonomy(again, "ttl") == write_taxonomy(drinks, "ttl")


def test_a_taxonomy_with_nothing_more_is_stored_as_it_always_was(tmp_path):
    content = b'{"concepts":[{"id":"a","labels":[{"text":"a","preferred":true}]}],"morphology":{}}'
    assert save_taxonomy(Store(tmp_path), outline("a")) == id_of("taxonomy", content)


@pytest.mark.parametrize("name", ["yso-excerpt.ttl", "physh.ttl.gz"])
def test_published_thesauri_come_back_whole(real_data, load, name):
    content = (real_data / "published" / name).read_bytes()
    text = gzip.decompress(content) if name.endswith(".gz") else content
    assert graph(write_taxonomy(load(content, name).taxonomy, "ttl")) == graph(text)


def test_an_addition_follows_the_customs_of_the_file(drinks):
    juice = Concept(f"{X}juice", (Label("juice", "en", True),), (f"{X}cold",))
    new = """:juice a s:Concept ; s:inScheme :all ; s:prefLabel "juice"@en ; s:broader :cold .
    :cold s:narrower :juice ."""
    assert_differs(drinks, drinks.with_concepts([*drinks, juice]), "", new)


def test_a_move_withdraws_inverse_and_transitive_links(drinks):
    gone = ":tea s:broader :hot . :hot s:narrower :tea . :chai s:broaderTransitive :hot ."
    new = ":tea s:broader :cold . :cold s:narrower :tea ."
    assert_differs(drinks, changed(drinks, "tea", parents=(f"{X}cold",)), gone, new)


def test_a_root_that_gets_a_parent_is_no_top_concept(drinks):
    gone = ":hot s:topConceptOf :all . :all s:hasTopConcept :hot ."
    new = ":hot s:broader :cold . :cold s:narrower :hot ."
    assert_differs(drinks, changed(drinks, "hot", parents=(f"{X}cold",)), gone, new)


def test_new_wording_replaces_the_old_in_all_its_forms(drinks):
    labels = (Label("teas", "en", True), *drinks.concept(f"{X}tea").labels[1:])
    after = changed(drinks, "tea", labels=labels, descriptions=(Description("Brewed.", "en"),))
    gone = """:tea xl:prefLabel :teaLabel ; s:prefLabel "tea"@en ;
      s:definition "Leaves."@en, "In water."@en .
    :teaLabel a xl:Label ; xl:literalForm "tea"@en ; dc:source "a menu" ."""
    assert_differs(drinks, after, gone, ':tea s:prefLabel "teas"@en ; s:definition "Brewed."@en .')


def test_a_removed_concept_takes_all_its_statements_along(load):
    own = ':b a s:Concept ; s:broader :a ; dc:created "1999" . :a rdfs:seeAlso :b .'
    before = load(f"{PREFIXES}:a a s:Concept . {own}", "t.ttl").taxonomy
    assert_differs(before, before.with_concepts(before.concepts[:1]), own, "")


def test_an_annotation_goes_with_the_statement_that_it_is_about(load):
    link = """:b s:broader :a . :why owl:annotatedSource :b ; owl:annotatedProperty s:broader ;
      owl:annotatedTarget :a ; rdfs:comment "Agreed in 1999" ."""
    before = load(f"{PREFIXES}:a a s:Concept . :b a s:Concept . {link}", "t.ttl").taxonomy
    assert_differs(before, changed(before, "b", parents=()), link, "")


def test_a_language_that_was_left_out_stays_out(load):
    english = load(PREFIXES + DRINKS, "t.ttl", language="en").taxonomy
    lost = graph(PREFIXES + DRINKS) - graph(write_taxonomy(english, "ttl"))
    assert lost == graph(PREFIXES + ':tea s:prefLabel "Tee"@de .')


def test_an_ontology_keeps_its_axioms_beside_its_skos(load):
    text = """:saw a owl:Class ; rdfs:label "hand_saw" ; rdfs:subClassOf :tool ;
      owl:disjointWith :axe .
    :tool a owl:Class . :axe a owl:Class . :old a owl:Class ; owl:deprecated true .
    :draft a s:Concept ; s:prefLabel "draft" ."""
    imported = load(PREFIXES + text, "t.ttl")
    assert tree(imported) == {f"{X}saw": f"{X}tool", f"{X}tool": "", f"{X}axe": ""}
    assert noted(imported, f"kept only as statements: 1 ({X}draft)")
    written = write_taxonomy(imported.taxonomy, "ttl")
    assert graph(PREFIXES + text + ":saw s:broader :tool .") <= graph(written)
    assert load(written, "t.ttl").taxonomy.concepts == imported.taxonomy.concepts


def test_transitive_links_alone_give_the_nearest_parents(load):
    text = """:a a s:Concept ; s:narrowerTransitive :b, :c . :b a s:Concept .
    :c a s:Concept ; s:broaderTransitive :b ."""
    assert list(tree(load(PREFIXES + text, "t.ttl")).values()) == ["", f"{X}a", f"{X}b"]


def test_a_table_says_what_it_cannot_hold(drinks):
    for format, count in (("csv", 1), ("ttl", 0), ("json", 0)):
        write_taxonomy(drinks, format, notes=(notes := Notes()))
        assert len(notes.lines()) == count
        assert all("closeMatch, price" in line for line in notes.lines())


def test_ids_get_their_iris_from_the_prefix_map_alone(load):
    text = """idspace: TL http://tools.example/
    [Term]\nid: TL:saw\nname: saw\nxref: Q:1\nalt_id: TL:9\ncomment: Sharp.
    [Term]\nid: ZZ:C12\nname: axe
    [Term]\nid: ZZ:C13\nis_obsolete: true"""
    tools = load(text, "t.obo").taxonomy
    assert tools[0].columns == (("obo xref", "Q:1"), ("obo alt_id", "TL:9"))
    subjects = {quad.subject.value for quad in graph(write_taxonomy(tools, "ttl"))}
    obo = "http://purl.obolibrary.org/obo/ZZ_"
    assert {"http://tools.example/saw", f"{obo}C12", f"{obo}C13"} <= subjects
    assert b"obolibrary" not in write_taxonomy(outline("ISCO:2512\nNACE:01.1"), "ttl")
