import pytest

from taxoweave_shared.model.glosses import texts_to_encode, wording
from taxoweave_shared.model.taxonomy import Concept, Description, Label, Note
from taxoweave_shared.text.exclusions import is_residual, scope


@pytest.mark.parametrize(
    ("text", "included", "excluded"),
    [
        ("Teachers, Except Special Education", "Teachers", "Special Education"),
        ("Oil (excl. crude (raw) oil), refined", "Oil, refined", "crude (raw) oil"),
        ("Wood, except furniture; straw", "Wood; straw", "furniture"),
        ("Engineers not elsewhere classified", "Engineers", ""),
        ("Verkäufer (ohne Lebensmittel)", "Verkäufer", "Lebensmittel"),
        ("Pompes, à l'exclusion des turbines", "Pompes", "des turbines"),
        ("Bakes. Excludes: cooks", "Bakes.", "cooks"),
    ],
)
def test_an_exclusion_is_set_apart(text, included, excluded):
    assert scope(text) == (included, excluded)


@pytest.mark.parametrize(
    "text", ["Exceptional children", "Exclusive agents", "Tee ohne Zucker", "Neck", "Except"]
)
def test_other_texts_stay_whole(text):
    assert scope(text) == (text, "")
    assert not is_residual(text)


def test_notes_count_for_or_against_by_their_kind():
    notes = Note("exclusion", "cakes"), Note("inclusion", "rolls"), Note("history", "since 1990")
    found = wording(Concept("1", (Label("Bread"),), (), (Description("Baked."),), notes=notes))
    assert (found.gloss, found.descriptions) == ("Bread: Baked.", ["Baked.", "rolls"])
    assert found.excluded == "cakes"


@pytest.mark.parametrize("label", ["n.e.c.", "(except tea)", "TCP/IP", "sales/marketing manager"])
def test_a_label_keeps_its_one_name(label):
    assert texts_to_encode([Concept("1", (Label(label),))]) == [label]
