from math import dist

import pytest

from taxoweave_embeddings.maps import term_map
from taxoweave_embeddings.models import Model
from taxoweave_shared.contracts.values import EXAMPLE_VECTORS
from taxoweave_shared.errors import InvalidInput
from tests.taxonomies import outline

MODEL = Model.given(EXAMPLE_VECTORS)


def test_other_words_lie_by_their_nearest_label_and_take_its_concept():
    taxonomy = outline("11: baker\n21: bus driver")
    points = {point.word: point for point in term_map(MODEL, taxonomy, 100, seed=0)}
    assert [word for word, point in points.items() if point.is_label] == ["baker", "bus driver"]
    assert (points["bread baker"].concept_id, points["coach driver"].concept_id) == ("11", "21")
    at = {word: (point.x, point.y) for word, point in points.items()}
    assert dist(at["bread baker"], at["baker"]) < dist(at["bread baker"], at["bus driver"])


def test_a_taxonomy_that_the_model_does_not_know_is_refused():
    with pytest.raises(InvalidInput, match="none of the taxonomy's labels"):
        term_map(MODEL, outline("pilot"), 100, seed=0)
