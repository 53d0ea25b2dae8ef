import pytest

from taxoweave_enrichment import focus
from taxoweave_enrichment.placement import Placer
from taxoweave_shared.errors import InvalidInput
from taxoweave_shared.model.taxonomy import Description
from tests.taxonomies import concept, outline

SCIENCE = outline("""
    science
      biology
        botany
        zoology
          ornithology
          entomology
      chemistry
        organic chemistry
        alchemy
      physics
        optics
        acoustics
""")


def parents(term, near, taxonomy=SCIENCE):
    ranked = {taxonomy.position[name]: confidence for name, confidence in near.items()}
    return {taxonomy[at].id: p for at, p in Placer(taxonomy).parents(term, ranked).items()}


def test_siblings_point_to_their_parent():
    found = parents(concept("ichthyology"), {"ornithology": 0.4, "entomology": 0.3, "optics": 0.1})
    assert next(iter(found)) == "zoology"
    assert sum(found.values()) == pytest.approx(1)


def test_a_label_counts_for_more_as_the_head_of_the_term():
    near = {"physics": 0.3, "chemistry": 0.3}
    head, modifier = (
        parents(concept(term), near) for term in ("physics chemistry", "chemistry physics")
    )
    assert head["chemistry"] > 1.5 * modifier["chemistry"]
    assert next(iter(modifier)) == "physics"


def test_the_head_comes_first_where_the_taxonomy_has_it_so():
    taxonomy = outline("química\n  química orgánica\nfísica\n  física nuclear")
    near = {"química": 0.4, "física": 0.4}
    assert next(iter(parents(concept("química física"), near, taxonomy))) == "química"


def test_a_definition_names_the_parent():
    definition = Description("rheology is the branch of physics that serves chemistry")
    found = parents(concept("rheology", descriptions=(definition,)), {"science": 0.1})
    assert found["physics"] > 2 * found["chemistry"]


def test_with_nothing_to_go_by_the_roots_are_offered():
    assert parents(concept("???"), {}) == {"science": 1}


def test_a_branch_is_named_by_id_or_label():
    taxonomy = outline("1: Cooks\n  11: cooks\n2: drivers\n  21: other\n3: clerks\n  31: other")
    assert focus.branch(taxonomy, "cooks") == focus.branch(taxonomy, "1") == [0, 1]
    with pytest.raises(InvalidInput, match="21, 31"):
        focus.branch(taxonomy, "other")
    with pytest.raises(InvalidInput, match="no concept"):
        focus.branch(taxonomy, "pilots")


def test_a_known_concept_is_not_offered_its_own_descendants():
    offered = parents(concept("biology"), {"botany": 0.9, "ornithology": 0.8, "optics": 0.1})
    assert next(iter(offered)) == "science"
    assert not {"biology", "botany", "zoology", "ornithology"} & set(offered)
