import numpy as np
import pytest

from taxoweave_embeddings.tuning.examples import Examples
from taxoweave_embeddings.tuning.known import known_labels
from taxoweave_shared.errors import InvalidInput
from taxoweave_shared.formats.notes import Notes
from taxoweave_shared.model.mapping import Mapping
from taxoweave_shared.model.taxonomy import Concept, Description, Label, Taxonomy


def concept(id, *labels, parents=(), description=None, **fields):
    descriptions = (Description(description),) if description else ()
    return Concept(id, tuple(map(Label, labels or [id])), parents, descriptions, **fields)


TRADES = Taxonomy(
    [
        concept("food"),
        concept("c", "cook", "chef", parents=("food",), code="12"),
        concept("baker", parents=("food",), description="Makes bread."),
        concept("both", parents=("c", "baker")),
        concept("pilot"),
        concept("scullion", parents=("food",), deprecated=True),
    ]
)


def test_an_epoch_pairs_each_current_concept_once_with_its_own_texts():
    examples = Examples(TRADES, {4: [["aviator"]]})
    (batch,) = examples.batches(examples.steps(epochs=1), seed=0)
    assert sorted(map(sorted, zip(batch.labels, batch.partners, strict=True))) == [
        ["Makes bread.", "baker"],
        ["aviator", "pilot"],
        ["both", "both"],
        ["chef", "cook"],
        ["food", "food"],
        ["pilot", "pilot"],
    ]
    baker, pilot = (
        dict(zip(batch.labels, batch.targets[batch.labels.index(label)], strict=True))
        for label in ("baker", "pilot")
    )
    assert baker["baker"] > baker["food"] == baker["both"] > baker["pilot"] == 0
    assert pilot["pilot"] == pilot["aviator"] == 0.5
    np.testing.assert_allclose(batch.targets.sum(axis=1), 1, atol=1e-6)


@pytest.mark.parametrize("space", [" ", ""])
def test_passages_are_short_and_cover_a_long_description(space):
    words = [f"word{at}" if space else chr(0x4E00 + at) for at in range(200)]
    taxonomy = Taxonomy([concept("a", description=space.join(words)), concept("b")])
    passages = {
        each for batch in Examples(taxonomy, {}).batches(2000, 0) for each in batch.partners
    }
    assert max(map(len, passages)) < 100
    assert {w for each in passages for w in (each.split() if space else each)} == {*words, "b"}


def test_the_default_time_is_bounded_and_given_epochs_are_not():
    large = Examples(Taxonomy(concept(str(at), "a", "b") for at in range(9600)), {})
    assert (large.steps(None), large.steps(10)) == (800, 2000)


@pytest.mark.parametrize(
    ("concepts", "cause"),
    [([concept("a", "a", "b")], "at least two"), (map(concept, "ab"), "nothing to learn from")],
)
def test_a_taxonomy_that_teaches_nothing_is_refused(concepts, cause):
    with pytest.raises(InvalidInput, match=cause):
        Examples(Taxonomy(concepts), {})


def test_only_reviewed_acceptances_are_learnt_and_the_rest_is_told():
    mappings = [
        Mapping("1", "12", source_label="kitchen hand"),
        Mapping("2", "c", source_label="waiter", rejected=True),
        Mapping("3", None, source_label="astronaut"),
        Mapping("4", "c", source_label="guess", unreviewed=True),
        Mapping("5", "scullion", source_label="dishwasher"),
        Mapping("6", "baker"),
    ]
    assert known_labels(mappings, None, TRADES, notes := Notes()) == {1: [["kitchen hand"]]}
    assert [line.rpartition(": ")[2] for line in notes.lines()] == [
        "1 (4)",
        "1 (scullion)",
        "1 (6)",
    ]


def test_a_source_gives_the_labels_whichever_way_the_mappings_run():
    source = Taxonomy([concept("s", "pâtissier", "pastry cook")])
    for mapping in Mapping("s", "baker"), Mapping("baker", "s"):
        assert known_labels([mapping], source, TRADES, Notes()) == {
            2: [["pâtissier", "pastry cook"]]
        }
    with pytest.raises(InvalidInput, match="no label, which `source` would give"):
        known_labels([Mapping("s", "baker")], None, TRADES, Notes())
