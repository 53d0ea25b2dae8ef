"""Faults planted in sound taxonomies, with the truth about each."""

from random import Random

from msgspec.structs import replace

from taxoweave_shared.model.taxonomy import Concept, Label, Taxonomy

Planted = tuple[Taxonomy, dict[str, str]]
"""The spoilt taxonomy, and for each spoilt concept or label the id that would repair it."""


def without_codes(taxonomy: Taxonomy) -> Taxonomy:
    """Shuffled and under new ids, since a code such as 01.29 would give its parent away."""
    concepts = Random(0).sample(taxonomy.concepts, len(taxonomy))
    ids = {each.id: f"{at:06}" for at, each in enumerate(concepts)}
    return Taxonomy(
        Concept(
            ids[c.id], c.labels, tuple(ids[up] for up in c.parents), c.descriptions, notes=c.notes
        )
        for c in concepts
    )


def moved(taxonomy: Taxonomy, seed: int, count: int = 40) -> Planted:
    """Leaves go to other parents of the same depth, drawn at random."""
    random, concepts, truth = Random(seed), list(taxonomy), {}
    inner = [at for at, children in enumerate(taxonomy.children) if children]
    leaves = [at for at in taxonomy.at_level("leaves") if len(taxonomy.parents[at]) == 1]
    for at in random.sample(leaves, len(leaves)):
        [up] = taxonomy.parents[at]
        others = [e for e in inner if e != up and taxonomy.levels[e] == taxonomy.levels[up]]
        if others:
            concepts[at] = replace(concepts[at], parents=(taxonomy[random.choice(others)].id,))
            truth[taxonomy[at].id] = taxonomy[up].id
        if len(truth) == count:
            break
    return Taxonomy(concepts), truth


def duplicated(
    taxonomy: Taxonomy, seed: int, count: int = 40, kept: float = 1, copied: float = 0
) -> Planted:
    """An alternative label becomes a concept: half of them beside the original, half anywhere.

    The original keeps the label in a share `kept`. A share `copied` has its preferred label
    instead, and half of those its description too.
    """
    random, concepts, truth = Random(seed), list(taxonomy), {}
    inner = [each.id for at, each in enumerate(taxonomy) if taxonomy.children[at]]
    named = [at for at, each in enumerate(taxonomy) if len(each.labels) > 1]
    for number in range(count):
        is_copy = not named or random.random() < copied
        at = random.randrange(len(taxonomy)) if is_copy else named.pop(random.randrange(len(named)))
        original = concepts[at]
        label = original.labels[0] if is_copy else random.choice(original.labels[1:])
        if not is_copy and random.random() >= kept:
            concepts[at] = replace(original, labels=tuple(e for e in original.labels if e != label))
        parents = original.parents if number % 2 else (random.choice(inner),)
        descriptions = original.descriptions if is_copy and random.random() < 0.5 else ()
        labels = (Label(label.text, preferred=True),)
        concepts.append(Concept(f"copy{number}", labels, parents, descriptions))
        truth[f"copy{number}"] = original.id
    return Taxonomy(concepts), truth


def mislabelled(taxonomy: Taxonomy, seed: int, count: int = 40) -> Planted:
    """An alternative label goes to another concept, or every other time is copied to it."""
    random, concepts, truth = Random(seed), list(taxonomy), {}
    named = [at for at, each in enumerate(taxonomy) if len(each.labels) > 1]
    for number, at in enumerate(random.sample(named, count)):
        labels, to = concepts[at].labels, random.randrange(len(taxonomy))
        label = random.choice(labels[number % 2 : len(taxonomy[at].labels)])
        if number % 2:
            concepts[at] = replace(concepts[at], labels=tuple(e for e in labels if e != label))
        concepts[to] = replace(concepts[to], labels=(*concepts[to].labels, Label(label.text)))
        truth[f"{taxonomy[to].id} {label.text}"] = taxonomy[at].id
    return Taxonomy(concepts), truth
