"""The texts that stand for a concept, on which the encoder and its readers must agree."""

from collections.abc import Iterable
from typing import NamedTuple

from taxoweave_shared.model.taxonomy import Concept
from taxoweave_shared.text.exclusions import scope

_SHORTEST_ALTERNATIVE = 5  # In letters, so that "TCP/IP" and "and/or" stay whole.
_MOST_ALTERNATIVES = 4
_DESCRIBING = ("scope", "inclusion", "example")


class Wording(NamedTuple):
    """A concept's texts, with what it includes set apart from what it excludes."""

    labels: dict[str, str]
    """Each name that it goes by, and the label that the name is read from."""
    descriptions: list[str]
    excluded: str

    @property
    def gloss(self) -> str:
        """Its first name with its description, if it has one."""
        return ": ".join([next(iter(self.labels)), *self.descriptions[:1]])


def wording(concept: Concept) -> Wording:
    """Return the texts of a concept as they are compared with another's.

    >>> from taxoweave_shared.model.taxonomy import Label
    >>> found = wording(Concept("1", (Label("Waiter/waitress (except bar staff)"),)))
    >>> [*found.labels], found.excluded
    (['Waiter/waitress', 'Waiter', 'waitress'], 'bar staff')
    """
    labels = {label.text: scope(label.text) for label in concept.labels}
    descriptions = [scope(each.text) for each in concept.descriptions]
    descriptions += [scope(note.text) for note in concept.notes if note.kind in _DESCRIBING]
    names: dict[str, str] = {}
    for label, (included, _) in labels.items():
        for name in (included or label, *_alternatives(included)):
            names.setdefault(name, label)
    excluded = [each.excluded for each in (*labels.values(), *descriptions)]
    excluded += [note.text for note in concept.notes if note.kind == "exclusion"]
    return Wording(
        names,
        [each.included for each in descriptions if each.included],
        "; ".join(filter(None, excluded)),
    )


def texts_to_encode(concepts: Iterable[Concept]) -> list[str]:
    """Return every label, every name that is read from one, and every gloss, once."""
    texts: list[str] = []
    for concept in concepts:
        found = wording(concept)
        texts += [*(label.text for label in concept.labels), *found.labels, found.gloss]
    return list(dict.fromkeys(texts))


def _alternatives(label: str) -> list[str]:
    """The whole names that slashes part. In "sales/marketing manager" they part only words."""
    parts = [part.strip() for part in label.split("/")]
    alike = 1 < len(parts) <= _MOST_ALTERNATIVES and len({len(part.split()) for part in parts}) == 1
    return parts if alike and min(map(len, parts)) >= _SHORTEST_ALTERNATIVE else []
