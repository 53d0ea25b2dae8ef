"""Branches of real taxonomies, each the gold for building one from its shuffled terms."""

import re
from collections.abc import Iterator
from functools import cache
from random import Random

from msgspec.structs import replace

from benchmarks.harness import DATA
from benchmarks.ranker.tasks import taxonomy
from taxoweave_shared.formats.options import TaxonomyOptions
from taxoweave_shared.formats.taxonomies import read_taxonomy
from taxoweave_shared.model.taxonomy import Concept, Description, Taxonomy
from taxoweave_shared.text.tokens import fold

SEMEVAL = ("semeval-environment", "semeval-science")
TRAINING = {
    "wordnet.zip": (
        *("vehicle.n.01", "sport.n.01", "crime.n.01", "disease.n.01", "building.n.01"),
        *("commerce.n.01", "music.n.01", "doctrine.n.01", "material.n.01", "social_control.n.01"),
        *("humanistic_discipline.n.01", "natural_phenomenon.n.01", "geological_formation.n.01"),
        *("feeling.n.01", "worker.n.01", "tool.n.01", "bird.n.01", "organic_process.n.01"),
    ),
    "acm-ccs-2012.xml": ("Information systems", "Security and privacy", "Applied computing"),
    "google-products": ("Electronics", "Home & Garden"),
    "esco-1.0.8-en": ("Professionals",),
    "mouse": ("organ system",),
}
UNSEEN = {
    "wordnet.zip": ("food.n.01", "clothing.n.01"),
    "cpa21": ("28",),
    "cp2011": ("3",),
}
"""Other domains, of which the weights see nothing."""
_MOST_TERMS = 260


def training() -> dict[str, Taxonomy]:
    """Without any term that the SemEval sets have."""
    reported = frozenset(fold(each.label) for name in SEMEVAL for each in taxonomy(name))
    return {name: _loosened(branch) for name, branch in _branches(TRAINING, reported)}


def reported() -> dict[str, Taxonomy]:
    return {name: taxonomy(name) for name in SEMEVAL} | dict(_branches(UNSEEN, frozenset()))


def shuffled(gold: Taxonomy) -> Taxonomy:
    """Its labels and descriptions alone, under ids that say nothing."""
    concepts = Random(0).sample(gold.concepts, len(gold))
    return Taxonomy(
        replace(each, id=f"t{at}", parents=(), code="", related=(), instance_of=(), columns=())
        for at, each in enumerate(concepts)
    )


def thinned(gold: Taxonomy, seed: int) -> Taxonomy:
    """A short list in which many a parent is missing. A term's nearest ancestor there is right."""
    random = Random(seed)
    share, pool = random.choice((0.04, 0.1, 0.3)), gold.at_level(None)
    if seed % 3 == 0:
        share, pool = 2 * share, gold.at_level("leaves")
    kept = set(random.sample(pool, max(4, int(share * len(pool)))))

    def parents(at: int) -> tuple[str, ...]:
        return tuple(gold[up].id for up in gold.path(at)[:-1] if up in kept)[-1:]

    return Taxonomy(replace(gold[at], parents=parents(at)) for at in sorted(kept))


def links(built: Taxonomy) -> set[tuple[str, str]]:
    return {(c.label.lower(), built.concept(up).label.lower()) for c in built for up in c.parents}


def _loosened(gold: Taxonomy) -> Taxonomy:
    """With definitions like those that users bring: WordNet's were written to name the parent.

    Some come to name another ancestor, beside the parent or in its place, and some are lost.
    """
    random, concepts = Random(0), []
    for at, term in enumerate(gold):
        if term.description and term.parents:
            *above, parent = (gold[up].label for up in gold.path(at)[:-1])
            text, ancestor = term.description, random.choice(above[-2:] or [parent])
            unnamed = re.sub(rf"\b{re.escape(parent)}s?\b", "one", text)
            forms = (
                *(text, f"{term.label} is {text}", unnamed, f"{term.label} is {unnamed}", ""),
                f"in {ancestor}, {term.label} is {text}",
                f"in {ancestor}, {term.label} is {unnamed}",
                f"{term.label} is a kind of {ancestor} and {parent}, {unnamed}",
                f"{term.label} is a kind of {ancestor}, {unnamed}",
                f"{term.label} is a kind of {ancestor}, {unnamed}",
            )
            text = random.choice(forms)
            term = replace(term, descriptions=(Description(text),) if text else ())
        concepts.append(term)
    return Taxonomy(concepts)


@cache
def _whole(name: str) -> Taxonomy:
    if (path := DATA / "published" / name).exists():
        return read_taxonomy([path], TaxonomyOptions()).taxonomy
    return taxonomy(name)


def part(name: str, top: str | None, most: int) -> Taxonomy:
    """A part of a branch that hangs together, or with no `top` all of a taxonomy."""
    whole = _whole(name)
    return _grown(whole, whole.position[top], set(), most) if top else whole


def bare(name: str, top: str | None, most: int) -> Taxonomy:
    """The same without its descriptions."""
    return Taxonomy(replace(each, descriptions=()) for each in part(name, top, most))


def _branches(
    tops: dict[str, tuple[str, ...]], without: frozenset[str]
) -> Iterator[tuple[str, Taxonomy]]:
    for name, own in tops.items():
        whole = _whole(name)
        for top in own:
            at = whole.position[top] if top in whole.position else whole.senses(top)[0]
            yield f"{name.partition('.zip')[0]}: {top}", _grown(whole, at, set(without))


def _grown(whole: Taxonomy, top: int, taken: set[str], most: int = _MOST_TERMS) -> Taxonomy:
    """A random part of a branch that hangs together, with no label twice."""
    random, concepts = Random(0), list[Concept]()
    waiting: list[tuple[int, tuple[str, ...]]] = [(top, ())]
    while waiting and len(concepts) < most:
        at, parents = waiting.pop(random.randrange(len(waiting)))
        if (label := fold(whole[at].label)) not in taken:
            taken.add(label)
            concepts.append(replace(whole[at], parents=parents, labels=whole[at].labels[:1]))
            parents = (whole[at].id,)
        waiting += [(child, parents) for child in whole.children[at]]
    return Taxonomy(concepts)
