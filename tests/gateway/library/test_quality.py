from taxoweave_gateway.library.quality import assess
from taxoweave_shared.model.taxonomy import Concept, Label, Taxonomy
from tests.taxonomies import concept, outline


def test_labels_that_lead_to_several_concepts():
    quality = assess(outline("a: Cook, chef\n  b: cook\n  c: chef\n  d: baker, Baker"))
    assert [(s.label, s.ids) for s in quality.duplicate_labels.examples] == [("cook", ["a", "b"])]
    assert [(s.label, s.ids) for s in quality.ambiguous_labels.examples] == [("chef", ["a", "c"])]


def test_missing_labels_for_each_language():
    both = Concept("a", (Label("bread", "en", True), Label("pane", "it", True)))
    missing = assess(Taxonomy([both, Concept("b", (Label("rice", "en", True),))])).missing_labels
    assert {tag: found.examples for tag, found in missing.items()} == {"en": [], "it": ["b"]}


def test_redundant_parents_and_isolated_concepts():
    links = {"a": "", "b": "a", "c": "b", "d": "ac", "e": "a", "f": "be", "z": ""}
    quality = assess(Taxonomy(concept(name, parents=above) for name, above in links.items()))
    assert [(link.id, link.parent) for link in quality.redundant_parents.examples] == [("d", "a")]
    assert quality.isolated_concepts.examples == ["z"]
    assert assess(outline("a\nb")).isolated_concepts.count == 0


def test_an_only_child_may_repeat_its_parents_name():
    line = "a: Fishing\n  b: Fishing\n    c: fishing, angling\nd: Farming\n  e: dairy"
    assert assess(outline(line)).duplicate_labels.count == 0
    assert assess(outline(line)).ambiguous_labels.count == 0
    [shared] = assess(outline(f"{line}\n  f: fishing")).duplicate_labels.examples
    assert shared.ids == ["a", "f"]
