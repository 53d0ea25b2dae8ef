"""What the hierarchy and the labels say of a relation, which overrules the network's guess."""

from taxoweave_shared.model.suggestion import Relation
from taxoweave_shared.model.taxonomy import Taxonomy
from taxoweave_shared.text.languages import Language
from taxoweave_shared.text.tokens import words


def by_labels(guess: Relation, source: str, target: str, language: Language) -> Relation:
    """Of "wine" and "red wines", the one with the added words is the narrower."""
    if guess is Relation.NARROW and _qualifies(source, target, language):
        return Relation.BROAD
    if guess is Relation.BROAD and _qualifies(target, source, language):
        return Relation.NARROW
    return guess


def by_hierarchy(
    guess: Relation, concept: int, first: int, to_first: Relation, target: Taxonomy
) -> Relation:
    """What lies above a source's best match is broader than the source, and below it narrower."""
    if to_first is not Relation.NARROW and target.ancestors_among([concept], of=[first]):
        return Relation.BROAD
    if to_first is not Relation.BROAD and target.ancestors_among([first], of=[concept]):
        return Relation.NARROW
    return guess


def _qualifies(longer: str, shorter: str, language: Language) -> bool:
    ours, theirs = words(longer), words(shorter)
    # "Wine and beer" has added words too.
    lists = {*language.conjunctions} & {*ours} - {*theirs} or {*",/&"} & {*longer}
    if lists or not 0 < len(theirs) < len(ours):
        return False
    return {*map(language.stem, theirs)} <= {*map(language.stem, ours)}
