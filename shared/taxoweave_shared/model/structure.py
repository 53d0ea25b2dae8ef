"""Flaws that a taxonomy's links and labels show by themselves. Deprecated concepts have none."""

from collections.abc import Iterator

from taxoweave_shared.model.taxonomy import Taxonomy

_USUAL_SHARE = 0.5
"""A language that fewer of the concepts have is an extra, as Latin names are."""


def lines_of_descent(taxonomy: Taxonomy) -> list[int]:
    """Return, for each concept, the top of the unbroken line of only children that it is in.

    A classification that fills every level repeats a name down such a line, and that is no flaw.
    """
    lines = list(range(len(taxonomy)))
    for at in taxonomy.top_down:
        if len(parents := taxonomy.parents[at]) == 1 and len(taxonomy.children[parents[0]]) == 1:
            lines[at] = lines[parents[0]]
    return lines


def redundant_parents(taxonomy: Taxonomy) -> Iterator[tuple[int, int]]:
    """Yield each concept with a parent that is also its ancestor through another parent."""
    for at, parents in enumerate(taxonomy.parents):
        if len(parents) > 1 and not taxonomy[at].deprecated:
            yield from ((at, up) for up in taxonomy.ancestors_among(parents, of=parents))


def isolated(taxonomy: Taxonomy) -> list[int]:
    """Return the concepts with no parent and no child, unless the taxonomy is a flat list."""
    alone = [at for at in taxonomy.roots if not taxonomy.children[at]]
    return [at for at in alone if not taxonomy[at].deprecated and len(alone) < len(taxonomy)]


def missing_labels(taxonomy: Taxonomy) -> dict[str, list[int]]:
    """Return, for each language that most concepts have, those with no preferred label in it."""
    current = [at for at, concept in enumerate(taxonomy) if not concept.deprecated]
    labelled: dict[str, set[int]] = {}
    for at in current:
        for label in taxonomy[at].labels:
            if label.language and label.preferred:
                labelled.setdefault(label.language, set()).add(at)
    return {
        language: [at for at in current if at not in having]
        for language, having in sorted(labelled.items())
        if len(having) >= _USUAL_SHARE * len(current)
    }
