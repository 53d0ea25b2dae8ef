from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from taxoweave_shared.errors import InvalidInput
from taxoweave_shared.formats.mappings import About, read_mappings, respell, write_mappings
from taxoweave_shared.formats.notes import Notes
from taxoweave_shared.model.mapping import Mapping
from taxoweave_shared.model.suggestion import Relation
from tests.shared.formats.strategies import ids, texts

ESCO = "http://data.europa.eu/esco/occupation/"
NAMES = {"sssom": "m.sssom.tsv", "skos": "m.ttl", "oaei": "m.rdf", "eures": "m.csv"}

mappings = st.builds(
    Mapping,
    ids,
    st.none() | ids,
    st.none() | st.sampled_from(Relation),
    st.booleans(),
    st.none() | st.integers(0, 1000).map(lambda n: n / 1000),
    texts,
    texts,
    st.lists(texts, max_size=2).map(tuple),
    st.just("") | texts,
).map(lambda m: m if m.target_id else replace(m, target_label=""))


def sayable(format, given):
    accepted = [m for m in given if m.target_id and not m.rejected]
    if format == "skos":
        return [Mapping(m.source_id, m.target_id, m.relation) for m in accepted]
    if format == "oaei":
        return [
            Mapping(*(m.source_id, m.target_id, m.relation, False), _or_one(m.confidence))
            for m in accepted
        ]
    if format == "eures":
        return [replace(m, confidence=None, reviewers=()) for m in given if not m.rejected]
    return given


def _or_one(confidence):
    return 1.0 if confidence is None else confidence


@pytest.mark.parametrize("format", ["csv", "tsv", "xlsx", "json", *NAMES])
@given(given=st.lists(mappings, max_size=5))
def test_mappings_read_back_as_far_as_the_format_can_say(tmp_path_factory, format, given):
    given = [*given, Mapping(f"{ESCO}a", "b", Relation.BROAD)]
    path = tmp_path_factory.mktemp("m") / NAMES.get(format, f"m.{format}")
    path.write_bytes(write_mappings(given, format, About("my list", "my list")))
    assert read_mappings(path) == sayable(format, given)


@pytest.mark.parametrize(
    "text",
    [
        "0110,1.10\n0120,1.2\n",
        "NAICS;NACE\n0110;1.10\n0120;1.2\n",
        "Crosswalk\n\nTARGET ID\tSOURCE ID\n1.10\t0110\n1.2\t0120\n",
    ],
)
def test_two_columns_with_or_without_a_header(saved, text):
    assert read_mappings(saved("m.csv", text)) == [Mapping("0110", "1.10"), Mapping("0120", "1.2")]


def test_columns_named_after_the_taxonomies(saved):
    text = "SIC code,SIC title,NACE code,NACE title,Score\n1,Farms,A,Farming,85%\n"
    assert read_mappings(saved("m.csv", text)) == [
        Mapping("1", "A", confidence=0.85, source_label="Farms", target_label="Farming")
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a,b,c\nx,y,z\n", "source_id and target_id"),
        ("source,target,confidence\nx,y,high\n", "m.csv, row 2: the confidence 'high'"),
        ("source,target\n", "no mappings"),
    ],
)
def test_unclear_tables_are_refused(saved, text, cause):
    with pytest.raises(InvalidInput, match=cause):
        read_mappings(saved("m.csv", text))


def test_only_proposed_suggestions_are_mappings(saved):
    notes = Notes()
    path = saved("m.csv", "source_id,rank,target_id,proposed\na,1,b,TRUE\na,2,c,false\n")
    assert read_mappings(path, notes) == [Mapping("a", "b", unreviewed=True)]
    assert "row 3" in notes.lines()[-1]


@pytest.mark.parametrize("national", ["7", "http://data.europa.eu/esco/concept/ours/7"])
def test_eures_has_esco_first_and_reads_as_skos_does(saved, national):
    ours = Mapping(national, f"{ESCO}x", Relation.NARROW, source_label="Cooks", target_label="chef")
    content = write_mappings([ours], "eures", About("ours", "esco"))
    assert b"Classification 1 Name,esco" in content
    assert read_mappings(saved("m.csv", content)) == [
        Mapping(f"{ESCO}x", national, Relation.BROAD, source_label="chef", target_label="Cooks")
    ]


@pytest.mark.parametrize("swapped", [False, True])
def test_a_national_table_whose_relations_look_swapped_is_noted(saved, swapped):
    up, down = (Relation.BROAD, Relation.NARROW)[:: -1 if swapped else 1]
    given = [Mapping(f"{ESCO}{n}", "group", up) for n in range(60)]
    given += [Mapping(f"{ESCO}group", str(n), down) for n in range(60)]
    path, notes = saved("m.csv", write_mappings(given, "eures", About())), Notes()
    assert read_mappings(path, notes) == given
    assert any("swapped" in line for line in notes.lines()) == swapped


SSSOM = "#curie_map:\n#  A: http://a/\nsubject_id\tpredicate_id\tobject_id\n"


def test_sssom_with_several_ids_a_denial_and_an_undeclared_prefix(saved):
    rows = "A:1\tskos:closeMatch\tA:2|A:3\nA:1\towl:disjointWith\tZ:4\n"
    assert read_mappings(saved("m.tsv", SSSOM + rows), notes := Notes()) == [
        Mapping("http://a/1", "http://a/2", Relation.CLOSE),
        Mapping("http://a/1", "http://a/3", Relation.CLOSE),
        Mapping("http://a/1", "Z:4", rejected=True),
    ]
    assert [line[-7:] for line in notes.lines()] == ["1 (Z:4)"]


@pytest.mark.parametrize(
    ("old", "new", "changes"),
    [
        (">=<", ">%<", {"relation": None, "rejected": True}),
        (">=<", ">&gt;<", {"relation": Relation.NARROW}),
        (">0.5<", ">1.2<", {"confidence": 1}),
    ],
)
def test_an_alignment_that_another_tool_has_edited(saved, old, new, changes):
    ours = Mapping("a", "b", Relation.CLOSE, confidence=0.5)
    text = write_mappings([ours], "oaei", About()).decode().replace(old, new)
    assert read_mappings(saved("m.rdf", text)) == [replace(ours, **changes)]


@pytest.mark.parametrize("format", ["sssom", "skos", "oaei"])
def test_prefixes_come_from_the_taxonomies(saved, format):
    about = About(target_prefixes={"TL": "http://tools.example/", "unused": "http://u/"})
    content = write_mappings([Mapping("ISCO:2512", "TL:saw")], format, about)
    assert b"obolibrary" not in content
    assert b"unused" not in content
    [read] = read_mappings(saved(NAMES[format], content))
    assert (read.source_id, read.target_id) == ("ISCO:2512", "http://tools.example/saw")


def test_a_format_says_what_it_cannot_hold():
    given = [Mapping("a", "b"), Mapping("a", "c", rejected=True)]
    for format, lines in (("sssom", []), ("skos", ["Rejections"])):
        write_mappings(given, format, About(), notes := Notes())
        assert [line.split()[0] for line in notes.lines()] == lines


def test_sssom_saved_by_a_spreadsheet(saved):
    text = (
        '#curie_map:\t\t\n"#  A: https://a.example/"\t\t\n'
        "subject_id\tpredicate_id\tobject_id\n"
        "A:1\towl:equivalentClass\tB:2\nA:2\tskos:exactMatch\tsssom:NoTermFound\n"
        "sssom:NoTermFound\tskos:exactMatch\tB:3\n"
    )
    assert read_mappings(saved("m.sssom.tsv", text)) == [
        Mapping("https://a.example/1", "B:2", Relation.EXACT),
        Mapping("https://a.example/2", None, Relation.EXACT),
    ]


def test_oaei_from_another_tool(saved):
    text = """<rdf:RDF xmlns="http://knowledgeweb.semanticweb.org/heterogeneity/alignment"
        xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"><Alignment><map><Cell>
        <entity1 rdf:resource="http://a#x"/><entity2 rdf:resource="http://b#y"/>
        <measure>0.5</measure><relation>&lt;</relation></Cell></map></Alignment></rdf:RDF>"""
    assert read_mappings(saved("m.rdf", text)) == [
        Mapping("http://a#x", "http://b#y", Relation.BROAD, confidence=0.5)
    ]


def test_respell_turns_a_file_round_and_matches_obo_spellings():
    given = [Mapping("x", "http://purl.obolibrary.org/obo/MP_1", Relation.BROAD)]
    assert respell(given, ["MP:1"], ["x"]) == [Mapping("MP:1", "x", Relation.NARROW)]


@pytest.mark.parametrize(
    ("name", "gold"),
    [("crosswalk_esco_onet.csv.gz", "onet-esco"), ("anatomy-reference.rdf", "anatomy")],
)
def test_published_mappings_agree_with_the_gold(real_data, name, gold):
    def triples(path):
        return {(m.source_id, m.target_id, m.relation) for m in read_mappings(path)}

    assert triples(real_data / f"gold/{gold}.csv") <= triples(
        real_data / "published/mappings" / name
    )


@pytest.mark.parametrize("column", ["verdict", "Correct", "status"])
def test_only_the_rows_with_a_verdict_are_decided(saved, column):
    rows = "a,1,accept,\na,2,No,\nb,3,no match,\nb,2,,\nc,1,?,\n"
    path, notes = saved("m.csv", f"source_id,target_id,{column},checked by\n{rows}"), Notes()
    found = read_mappings(path, notes)
    assert found == [Mapping("a", "1"), Mapping("a", "2", rejected=True), Mapping("b", None)]
    assert "Columns left out: 1 (checked by)" in notes.lines()


def test_a_verdict_that_is_not_understood_is_refused(saved):
    with pytest.raises(InvalidInput, match=r"row 2.*'partly'"):
        read_mappings(saved("m.csv", "source_id,target_id,verdict\na,1,partly\n"))
