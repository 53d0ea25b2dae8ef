"""The top-level branch that each concept is in."""

from dataclasses import dataclass

from taxoweave_shared.model.taxonomy import Taxonomy


@dataclass(frozen=True)
class Branch:
    id: str | None
    """Null for the concepts that are in no branch, as in a flat list."""
    label: str


def branch_of(taxonomy: Taxonomy) -> dict[str, Branch]:
    """Each concept's branch: its ancestor at the first level that has several concepts."""
    tops = taxonomy.roots
    while len(tops) == 1 and taxonomy.children[tops[0]]:
        tops = taxonomy.children[tops[0]]
    branches = {at: Branch(taxonomy[at].id, taxonomy[at].label) for at in tops}
    ungrouped = Branch(None, "Ungrouped")
    for at in taxonomy.top_down:
        if at not in branches:
            parent = min(taxonomy.parents[at], key=taxonomy.levels.__getitem__, default=None)
            branches[at] = ungrouped if parent is None else branches[parent]
        elif not taxonomy.children[at]:
            branches[at] = ungrouped
    return {taxonomy[at].id: branch for at, branch in branches.items()}
