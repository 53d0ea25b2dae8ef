import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from taxoweave_gateway.crosswalks.rules.algebra import chained, inverted
from taxoweave_gateway.crosswalks.rules.checks import findings, groups
from taxoweave_gateway.crosswalks.rules.crosswalk import Crosswalk
from taxoweave_gateway.crosswalks.rules.shares import shares
from taxoweave_shared.errors import InvalidInput
from taxoweave_shared.formats.notes import Notes
from taxoweave_shared.model.mapping import Mapping
from taxoweave_shared.model.suggestion import Relation
from taxoweave_shared.model.taxonomy import Concept, Label, Taxonomy

SIGNS = {"=": Relation.EXACT, "<": Relation.BROAD, ">": Relation.NARROW, "~": Relation.CLOSE}
SIGNS |= {"?": Relation.RELATED, "-": None}


def table(text, *taxonomies):
    """From pairs such as `a = x, a < y`."""
    pairs = map(str.split, text.split(","))
    rows = [Mapping(a, b, SIGNS[sign], weight=float(*w) if w else None) for a, sign, b, *w in pairs]
    return Crosswalk.of(rows, taxonomies or (None, None))


def tree(codes):
    return Taxonomy(Concept(c, (Label(c),), (c[:-1],) * (len(c) > 1)) for c in codes.split())


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a - x 60, a - y 20", [0.75, 0.25]),
        ("a - x 0.7", [1]),
        ("a - x 0, a - y 0", [0.5, 0.5]),
        ("a - x 0.6, a - y 0.6, a - z", [0.5, 0.5, 0]),
        ("a = x, a ? y", [1, 0]),
        ("a ? x, a ? y", [0.5, 0.5]),
    ],
)
def test_shares_add_up_to_one(text, expected):
    assert shares(table(text).mappings) == pytest.approx(expected)


def test_a_count_beside_a_blank_is_refused():
    with pytest.raises(InvalidInput, match="has the weight 60 beside a target with none"):
        shares(table("a - x 60, a - y").mappings)


def weighted(sources, targets):
    pairs = st.tuples(st.sampled_from(sources), st.sampled_from(targets))
    weights = st.dictionaries(pairs, st.integers(1, 9), min_size=1)
    return weights.map(lambda found: [Mapping(*pair, weight=w) for pair, w in found.items()])


def matrix(mappings, sources, targets):
    cells = np.zeros((len(sources), len(targets)))
    for each in mappings:
        cells[sources.index(each.source_id), targets.index(each.target_id)] = each.weight or 1
    return cells / cells.sum(axis=1, keepdims=True).clip(min=1e-9)


@given(first=weighted("abc", "mno"), second=weighted("mn", "xyz"))
def test_a_chain_is_the_product_of_its_matrices(first, second):
    first, second = [*first, Mapping("d", "m")], [*second, Mapping("m", "w", weight=1)]
    rows = chained(Crosswalk.of(first), Crosswalk.of(second), Notes())
    product = matrix(first, "abcd", "mno") @ matrix(second, "mno", "wxyz")
    assert matrix(rows, "abcd", [*"wxyz", None])[:, :4] == pytest.approx(product)


@given(rows=weighted("abc", "xyz"))
def test_the_inverse_gives_the_sizes_back(rows):
    sizes = {"a": 10, "b": 200, "c": 3}
    back = inverted(Crosswalk.of(rows), sizes, Notes())
    before = np.array([size * any(m.source_id == id for m in rows) for id, size in sizes.items()])
    assert before @ matrix(rows, "abc", "xyz") @ matrix(back, "xyz", "abc") == pytest.approx(before)


def test_inverting_twice_changes_nothing_without_weights():
    there = table("a < x, b = y, c > z, c > x")
    back = inverted(there, None, Notes())
    assert back == table("x > a, y = b, z < c, x < c").mappings
    assert set(inverted(Crosswalk.of(back), None, Notes())) == set(there.mappings)


@pytest.mark.parametrize("signs", ["===", "=<<", ">=>", "<<<", "~>>", "<>?", "><?", "~~?", "-=-"])
def test_relations_in_a_row(signs):
    [row] = chained(table(f"a {signs[0]} m"), table(f"m {signs[1]} x"), Notes())
    assert row.relation is SIGNS[signs[2]]


def test_a_chain_joins_ids_to_codes_and_refuses_what_does_not_meet():
    first = Crosswalk.of([Mapping("a", "https://example.org/C1", target_code="0110")])
    assert chained(first, table("110 - x, 2512 - y"), Notes())[0].target_id == "x"
    with pytest.raises(InvalidInput, match="have to be inverted"):
        chained(first, table("x - 0110"), Notes())


def test_groups_by_shape():
    found = groups(table("a - t, b - u, b - v, c - w, d - w, e - x, e - y, f - y, f - z, g - z"))
    spelt = [
        (g.shape, *("".join(m.id for m in side) for side in (g.sources, g.targets))) for g in found
    ]
    assert spelt == [
        ("n:m", "efg", "xyz"),
        ("1:n", "b", "uv"),
        ("n:1", "cd", "w"),
        ("1:1", "a", "t"),
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a = 1, a1 = 11, a2 < 1", []),
        ("a = 1, a1 = 21", ["hierarchy a1 21"]),
        ("a = 11, a1 = 1", ["hierarchy a1 1"]),
        ("a = 11, a1 < 1", []),
        ("a > 1, a1 = 21", []),
        ("a1 - 11, a2 - 11, a3 - 12, a4 - 12, a5 - 21", ["hierarchy a5 21"]),
        ("a1 - 11, a2 - 11, a3 - 12, a4 - 21, a5 - 21", []),
        ("a1 = 11, a2 = 11", ["exact matches a1 11", "exact matches a2 11"]),
        ("a1 - 11 0.5, a1 - 12 0.3, a2 - 11 0.33, a2 - 12 0.66", ["weights a1 None"]),
    ],
)
def test_contradictions(text, expected):
    found = findings(table(text, tree("a a1 a2 a3 a4 a5"), tree("1 11 12 2 21")))
    spelt = [f"{f.kind} {f.source.id} {f.target and f.target.id}" for f in found if f.reason]
    assert spelt == expected


def test_gaps_are_those_of_the_level_that_is_mapped():
    found = findings(table("a1 - 11", tree("a a1 a2 a21"), tree("1 11 12 2")))
    assert [(f.kind, (f.source or f.target).id) for f in found] == [
        ("uncovered source", "a2"),
        ("uncovered target", "12"),
    ]
