"""A taxonomy follows a review's decisions, however often they change."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from taxoweave_gateway.library.additions import Addition, Applied, Asked
from taxoweave_gateway.library.conventions import language_among
from taxoweave_gateway.library.following import carry_over, follow
from taxoweave_shared.model.suggestion import Relation
from taxoweave_shared.model.taxonomy import Concept, Label, Note, Taxonomy
from tests.taxonomies import outline

FOOD = outline("1: food\n  11: baker\n  12: cook")
LABEL, UNDER, ABOVE = Relation.EXACT, Relation.BROAD, Relation.NARROW


def term(name, target, relation=UNDER, label=None, review="r", seen=FOOD, **more):
    addition = Addition(name, label or name, target, relation, ("ann",), source_id=name)
    place = seen[seen.position[target]]
    return Applied(review, addition, place.label, place.parents, **more)


def applying(*rounds, start=FOOD):
    state = follow(start, [], "r", [])
    for accepted in rounds:
        review = accepted[0].review if accepted else "r"
        state = follow(state.taxonomy, state.applied, review, accepted)
    return state


def shape(taxonomy):
    return {
        concept.label: (
            {label.text for label in concept.labels[1:]},
            {taxonomy[up].label for up in taxonomy.parents[at]},
        )
        for at, concept in enumerate(taxonomy)
    }


def test_a_term_becomes_a_label_a_child_or_a_parent():
    accepted = [
        term("chef", "12", LABEL),
        term("sous chef", "12"),
        term("kitchen staff", "12", ABOVE),
        term("artisan", "12", ABOVE),
        term("Baker", "12"),
        term("Sous Chef", "11"),
    ]
    done = applying(accepted)
    assert shape(done.taxonomy) == shape(FOOD) | {
        "cook": ({"chef"}, {"kitchen staff", "artisan"}),
        "sous chef": (set(), {"cook"}),
        "kitchen staff": (set(), {"food"}),
        "artisan": (set(), {"food"}),
    }
    assert done.notes == [
        "Accepted terms left out, since another concept has the label: 2 (Baker, Sous Chef)"
    ]
    again = applying(accepted, accepted)
    assert (again.added, again.withdrawn, again.applied) == ([], [], done.applied)


decision = st.tuples(
    st.sampled_from(["1", "11", "12"]), st.sampled_from([LABEL, UNDER, ABOVE]), st.booleans()
)


@given(st.lists(st.dictionaries(st.sampled_from("abc"), decision), min_size=2, max_size=6))
def test_only_the_last_decisions_count(rounds):
    rounds = [
        [term(name, id, how, name + "!" * reworded) for name, (id, how, reworded) in each.items()]
        for each in rounds
    ]
    assert shape(applying(*rounds).taxonomy) == shape(applying(rounds[-1]).taxonomy)
    assert applying(*rounds, []).taxonomy == FOOD


def test_a_changed_term_keeps_its_id_and_what_was_put_under_it():
    first = applying([term("sous chef", "12")])
    id = first.added[0].concept_id
    below = [term("commis", id, review="other", seen=first.taxonomy)]
    rounds = [term("sous chef", "12")], below, [term("sous chef", "11", label="deputy")]
    changed = applying(*rounds)
    assert changed.added[0].concept_id == id
    assert shape(changed.taxonomy)["commis"] == (set(), {"deputy"})
    withdrawn = applying(*rounds, [])
    assert shape(withdrawn.taxonomy)["commis"] == (set(), {"baker"})
    assert withdrawn.notes == ["Concepts moved up, since their parent was withdrawn: 1 (commis)"]


def test_a_term_that_two_reviews_accepted_stays_until_both_drop_it():
    one = applying([term("sous chef", "12")], [term("sous chef", "12", review="other")], [])
    assert "sous chef" in shape(one.taxonomy)
    assert follow(one.taxonomy, one.applied, "other", []).taxonomy == FOOD


def test_the_keepers_edit_of_an_applied_term_stays():
    accepted = [term("sous chef", "12")]
    done = applying(accepted)
    *others, added = done.taxonomy
    edited = Taxonomy([*others, replace(added, labels=(Label("Sous-chef"),), parents=("1",))])
    assert follow(edited, done.applied, "r", accepted).taxonomy == edited


@pytest.mark.parametrize(
    ("corrected", "parent", "note"),
    [
        ("1: food\n  19: cook", "cook", None),
        ("1: food\n  12: cooks", "cooks", "has been renamed"),
        ("1: food\n  11: baker", None, "their place is gone"),
        ("1: food\n  12: baker\n  13: cook", None, "now belongs to another concept"),
    ],
)
def test_a_correction_before_or_after_gives_the_same(corrected, parent, note):
    accepted, corrected = [term("sous chef", "12")], outline(corrected)
    after = carry_over(corrected, applying(accepted).applied)
    for done in applying(accepted, start=corrected), after:
        assert shape(done.taxonomy).get("sous chef") == (parent and (set(), {parent}))
        assert [note in each and "sous chef" in each for each in done.notes] == [True] * bool(note)


def test_a_placed_row_arrives_whole_and_its_place_loses_nothing():
    notes = (Note("scope", "Not at home."),)
    start = FOOD.with_concepts(replace(each, notes=notes) for each in FOOD)
    labels = Label("saucier", "", True), Label("sauce cook"), Label("salsiere", "it", True)
    row = Concept("t1", labels, code="X7", notes=notes, columns=(("owner", "ann"),))
    accepted = [term("saucier", "12", ABOVE, given=row), term("chef", "11", LABEL)]
    *others, added = applying(accepted, start=start).taxonomy
    assert added == replace(row, id=added.id, parents=("1",))
    assert {each.notes for each in others} == {notes}


def coded(text):
    taxonomy = outline(text)
    return taxonomy.with_concepts(replace(each, code=each.id) for each in taxonomy)


@pytest.mark.parametrize(
    ("text", "place", "codes"),
    [
        ("25: a\n  251: b\n  252: c", "25", ["253", "254"]),
        ("25: a\n  251: b\n  259: c", "25", ["252", "253"]),
        ("01: a\n  01.08: b\n02: c", "02", ["02.01", "02.02"]),
        ("2: a\n  2.9: b", "2", ["2.10", "2.11"]),
        ("2: a\n  2.9: b", "2.9", ["2.9.1", "2.9.2"]),
        ("T001: a\n  T002: b\nT003: c", "T001", ["T004", "T005"]),
        ("A: a\n  B: b", "A", ["", ""]),
    ],
)
def test_a_code_continues_the_pattern(text, place, codes):
    start = coded(text)
    done = applying([term(name, place, seen=start) for name in "xy"], start=start)
    assert [each.code for each in done.added] == codes


def test_ids_that_are_codes_give_the_pattern_but_row_numbers_do_not():
    for text, code in ("01: a\n  01.1: b\n  01.2: c", "01.3"), ("01: a\n  02: b\n  03: c", ""):
        start = outline(text)
        assert applying([term("x", "01", seen=start)], start=start).added[0].code == code


def test_a_code_follows_a_move_unless_it_was_chosen():
    start = coded("1: a\n  11: b\n2: c\n  21: d")
    first, moved = [term("x", "1", seen=start)], [term("x", "2", seen=start)]
    chosen = [term("x", "1", seen=start, asked=Asked(code="19"))]
    assert applying(first, moved, start=start).added[0].code == "22"
    assert applying(first, chosen, moved, start=start).added[0].code == "19"


def test_bare_terms_get_the_language_that_they_are_spelt_like():
    rows = [
        ("water management", "Wasserwirtschaft", "gestion de l'eau"),
        ("energy supply", "Energieversorgung", "approvisionnement en énergie"),
        ("environmental protection", "Umweltschutz", "protection de l'environnement"),
    ]
    thesaurus = Taxonomy(
        Concept(row[0], tuple(map(Label, row, ("en", "de", "fr")))) for row in rows
    )
    assert language_among(thesaurus, ["Hochwasserschutz", "Kreislaufwirtschaft"]) == "de"
    assert language_among(thesaurus, ["flood management", "water supply"]) == "en"
    assert language_among(thesaurus, 6 * ["La gestione dei rifiuti è una delle priorità."]) == "it"
    assert language_among(FOOD, ["Hochwasserschutz"]) == ""
