"""The texts that stand for a concept, on which the encoder and its readers must agree."""

from collections.abc import Iterable

from taxoweave_shared.model.taxonomy import Concept


def gloss(concept: Concept) -> str:
    """The concept's label with its description, if it has one."""
    return f"{concept.label}: {concept.description}" if concept.description else concept.label


def texts_to_encode(concepts: Iterable[Concept]) -> list[str]:
    """Every label and gloss, once."""
    each = ((*(label.text for label in concept.labels), gloss(concept)) for concept in concepts)
    return list(dict.fromkeys(text for texts in each for text in texts))
