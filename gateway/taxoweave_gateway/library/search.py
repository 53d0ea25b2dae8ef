"""Finding concepts by what someone types."""

from functools import lru_cache

from taxoweave_shared.model.taxonomy import Taxonomy
from taxoweave_shared.text.tokens import fold, plain


def search(taxonomy: Taxonomy, text: str) -> list[int]:
    """The concepts with this id or code, or with a label that holds every word. Best first."""
    query = fold(plain(text))
    words = query.split()
    found = _labels(taxonomy)
    for word in words:
        found = [entry for entry in found if word in entry[0]]

    def rank(entry: tuple[str, bool, int]) -> tuple[bool, bool, bool, int]:
        label, is_alternative, _ = entry
        inside_a_word = not all(f" {word}" in f" {label}" for word in words)
        return label != query, inside_a_word, is_alternative, len(label)

    named = [
        at for at, concept in enumerate(taxonomy) if text.strip() in (concept.id, concept.code)
    ]
    return list(dict.fromkeys([*named, *(at for _, _, at in sorted(found, key=rank))]))


@lru_cache(maxsize=4)
def _labels(taxonomy: Taxonomy) -> list[tuple[str, bool, int]]:
    return [
        (fold(plain(label.text)), place > 0, at)
        for at, concept in enumerate(taxonomy)
        for place, label in enumerate(concept.labels)
    ]
