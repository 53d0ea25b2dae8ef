import pytest

from taxoweave_gateway.library.additions import Addition
from taxoweave_gateway.library.branches import branch_of
from taxoweave_gateway.review.rules.additions import extend
from taxoweave_shared.errors import Conflict
from taxoweave_shared.model.suggestion import Relation
from tests.taxonomies import outline

FOOD = outline("1: food\n  11: baker\n  12: cook")


def addition(label, target, relation):
    return Addition(label, label, target, relation, ("ann",))


def test_a_term_becomes_a_label_a_child_or_a_parent():
    new, made, clashes = extend(
        FOOD,
        [
            addition("chef", "12", Relation.EXACT),
            addition("sous chef", "12", Relation.BROAD),
            addition("kitchen staff", "12", Relation.NARROW),
            addition("Baker", "12", Relation.BROAD),
            addition("Sous Chef", "11", Relation.BROAD),
        ],
        FOOD,
    )
    [leaf] = new.senses("sous chef")
    path = [new[at].label for at in new.path(leaf)]
    assert path == ["food", "kitchen staff", "cook", "sous chef"]
    assert new.senses("chef") == new.senses("cook")
    assert [each.label for each in made] == ["chef", "sous chef", "kitchen staff"]
    assert made[1].concept_id == new[leaf].id
    assert [each.label for each in clashes] == ["Baker", "Sous Chef"]
    assert extend(new, made, FOOD)[1:] == ([], [])


def test_two_generalisations_of_a_concept_stand_side_by_side():
    both = [addition(label, "12", Relation.NARROW) for label in ("kitchen staff", "artisan")]
    together = extend(FOOD, both, FOOD).taxonomy
    in_turn = extend(extend(FOOD, both[:1], FOOD).taxonomy, both[1:], FOOD).taxonomy
    for new in together, in_turn:
        above = [new[at] for at in new.parents[new.position["12"]]]
        assert {each.label: each.parents for each in above} == {
            "kitchen staff": ("1",),
            "artisan": ("1",),
        }


def test_a_place_that_is_gone_is_named():
    with pytest.raises(Conflict, match="'99', the place of 'chef'"):
        extend(FOOD, [addition("chef", "99", Relation.EXACT)], FOOD)


def test_branches_begin_where_a_taxonomy_first_divides():
    branches = branch_of(outline("all\n  a\n    a1\n      a11\n  b\n    b1\n  alone"))
    ids = {id: branch.id for id, branch in branches.items()}
    assert ids == {"all": None, "alone": None} | {id: id[0] for id in ["a", "a1", "a11", "b", "b1"]}
