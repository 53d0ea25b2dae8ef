from hypothesis import given
from hypothesis import strategies as st

from taxoweave_shared.model.labels import Matcher
from taxoweave_shared.model.taxonomy import Concept, Label, Morphology, Taxonomy
from tests.taxonomies import concept, outline

SKILLS = outline("""
    snake: python
    py: Python (programming)
    c: C
    cpp: C++
    net: .NET
    it: IT
    ml: machine learning
    learn: learning
    db: database, café query
""")


def found(text, **options):
    return [
        (text[match.start : match.end], [SKILLS[at].id for at in match.concepts])
        for match in Matcher(SKILLS).find(text, **options)
    ]


def test_a_span_has_all_its_concepts():
    assert found("We use PYTHON.") == [("PYTHON", ["snake", "py"])]


def test_signs_keep_terms_apart():
    assert found("C++, C#, C and .NET on the net") == [
        ("C++", ["cpp"]),
        ("C", ["c"]),
        (".NET", ["net"]),
    ]


def test_plurals_accents_and_hyphens_do_not_matter():
    texts = [text for text, _ in found("Databases, cafe queries, machine-learning")]
    assert texts == ["Databases", "cafe queries", "machine-learning"]


def test_a_function_word_matches_only_in_capitals():
    assert found("It is what it is in IT, item c") == [("IT", ["it"])]


def test_the_longest_wins_unless_nested_ones_are_asked_for():
    assert found("machine learning") == [("machine learning", ["ml"])]
    assert found("machine learning", nested=True)[1] == ("learning", ["learn"])


def test_no_match_crosses_a_mark():
    assert found("a machine. Learning, too") == [("Learning", ["learn"])]


def test_a_lexicon_decides_which_forms_are_its_words():
    concepts = [Concept(text, (Label(text, sense=1),)) for text in ("news", "cafe", "hot dog")]
    matcher = Matcher(Taxonomy(concepts, Morphology(endings=(("s", ""),))))
    text = "New cafes, news of a café, hot-dogs"
    written = [text[match.start : match.end] for match in matcher.find(text)]
    assert written == ["cafes", "news", "café", "hot-dogs"]


runs = st.lists(st.sampled_from(["red", "green", "blue"]), min_size=1, max_size=3).map(" ".join)


@given(st.sets(runs, min_size=1), st.lists(runs))
def test_nested_matches_are_those_of_a_plain_search(labels, parts):
    text = " ".join(parts)
    matcher = Matcher(Taxonomy(map(concept, sorted(labels))))
    expected = {
        (start, start + len(label))
        for label in labels
        for start in range(len(text))
        if text.startswith(label, start)
    }
    assert {(match.start, match.end) for match in matcher.find(text, nested=True)} == expected


def test_a_letter_of_an_abbreviation_is_no_label():
    assert found("Our C&D team, B&C, a C.V. and A.C. power") == []
    assert found("C&Python, or C. Then C/C++") == [
        ("C", ["c"]),
        ("Python", ["snake", "py"]),
        ("C", ["c"]),
        ("C", ["c"]),
        ("C++", ["cpp"]),
    ]
