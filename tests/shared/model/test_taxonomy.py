import pytest
from hypothesis import given

from taxoweave_shared.errors import InvalidInput
from taxoweave_shared.model.taxonomy import Concept, Cycle, Label, Morphology, Taxonomy
from taxoweave_shared.platform.store.taxonomies import load_taxonomy, save_taxonomy
from tests.taxonomies import concept, dags, dense, outline


def test_a_level_is_the_shortest_way_from_a_root():
    taxonomy = Taxonomy(
        [
            concept("a"),
            concept("b", parents="a"),
            concept("c", parents="b"),
            concept("d", parents="ca"),
        ]
    )
    assert taxonomy.levels == [1, 2, 3, 2]
    assert taxonomy.path(3) == [0, 3]
    assert taxonomy.at_level(2) == [1, 3]
    with pytest.raises(InvalidInput, match="deepest level is 3"):
        taxonomy.at_level(4)


@given(dags())
def test_parents_come_first_and_ancestry_is_descent_reversed(taxonomy):
    place = {at: order for order, at in enumerate(taxonomy.top_down)}
    for at in range(len(taxonomy)):
        assert all(place[parent] < place[at] for parent in taxonomy.parents[at])
        assert taxonomy.ancestors(at) == {a for a in place if at in taxonomy.descendants(a)}
        assert len(taxonomy.path(at)) == taxonomy.levels[at]


def test_a_cycle_is_refused_with_its_members_and_not_what_hangs_from_it():
    links = {"below": "x", "root": "", "x": "y", "y": "z", "z": "x"}
    with pytest.raises(Cycle) as refusal:
        Taxonomy(concept(name, parents=parent) for name, parent in links.items())
    assert sorted(refusal.value.members) == ["x", "y", "z"]


@pytest.mark.parametrize(
    ("concepts", "cause"),
    [
        ([], "no concepts"),
        ([concept("a"), concept("a")], "two concepts have the id 'a'"),
        ([concept("a", parents="b")], "unknown parent 'b'"),
    ],
)
def test_a_broken_graph_is_refused(concepts, cause):
    with pytest.raises(InvalidInput, match=cause):
        Taxonomy(concepts)


def test_senses_ignore_case_and_underscores():
    taxonomy = outline("a: Data Analyst\nb: data analyst, DATA ANALYST\nc: analyst")
    assert taxonomy.senses("data_ANALYST") == [0, 1]


def test_senses_keep_their_order_and_include_base_forms():
    senses = [
        Concept("rare", (Label("goose", sense=2),)),
        Concept("usual", (Label("goose", sense=1),)),
    ]
    taxonomy = Taxonomy(senses, Morphology({"geese": ("goose",)}, (("s", ""),)))
    assert taxonomy.senses("geese") == taxonomy.senses("gooses") == [1, 0]


def test_a_stored_taxonomy_reads_back_equal(store):
    @given(dags())
    def check(taxonomy):
        assert load_taxonomy(store, save_taxonomy(store, taxonomy)) == taxonomy

    check()


@pytest.mark.parametrize("parents", [1, 2, 5])
def test_ancestors_of_several_concepts_are_the_same_in_sparse_and_dense_graphs(parents):
    taxonomy, of = dense(60, parents), [7, 30, 59]
    expected = set().union(*(taxonomy.ancestors(at) - {at} for at in of))
    assert taxonomy.ancestors_among(range(60), of) == sorted(expected)
