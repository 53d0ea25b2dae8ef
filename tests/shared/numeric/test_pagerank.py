import numpy as np
from hypothesis import given

from taxoweave_shared.model.taxonomy import Taxonomy
from taxoweave_shared.numeric.pagerank import RESTART, link_graph, personalized
from tests.taxonomies import concept, dags, outline


def test_links_go_both_ways_and_count_once():
    taxonomy = Taxonomy(
        [
            concept("a", related=("b", "a", "elsewhere")),
            concept("b", parents=["a"]),
            concept("c", related=("b",)),
        ]
    )
    assert link_graph(taxonomy).toarray().tolist() == [[0, 1, 0], [1, 0, 1], [0, 1, 0]]
    assert link_graph(taxonomy, related=False).toarray()[2].tolist() == [0, 0, 0]


@given(dags())
def test_pushing_gives_the_solution_of_the_linear_system(taxonomy):
    graph, size = link_graph(taxonomy), len(taxonomy)
    steps = graph.toarray() / graph.sum(axis=1).clip(1)[:, None]
    exact = RESTART * np.linalg.inv(np.eye(size) - (1 - RESTART) * steps)
    concepts, shares = personalized(graph, range(size), size, 1e-9)
    found = np.zeros((size, size + 1))
    np.put_along_axis(found, concepts, shares, axis=1)
    np.testing.assert_allclose(found[:, :-1], exact, atol=1e-6)
    assert (np.diff(shares) <= 0).all()


def test_a_coarse_walk_stays_near_its_seed():
    chain = outline("\n".join("  " * at + f"c{at}" for at in range(100)))
    (reached,), _ = personalized(link_graph(chain), [50], 100, 1e-2)
    assert {49, 50, 51} < set(reached) < {-1, *range(40, 61)}
