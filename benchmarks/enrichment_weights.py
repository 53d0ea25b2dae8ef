"""Placement on leaves that are held out of their own taxonomies, and the weights fitted to them.

No gold file is read. Each taxonomy's figures come from weights that were fitted on the others.
"""

from collections.abc import Iterator
from pathlib import Path
from random import Random

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import softmax

from benchmarks.harness import DATA, print_table, taxonomy
from taxoweave_alignment.fused.candidates import Index
from taxoweave_alignment.fused.profiles import Profile
from taxoweave_alignment.fused.ranking import align
from taxoweave_embeddings.encoder.models import encode_texts, load_encoder
from taxoweave_enrichment.placement import WEIGHTS, Placer, by_source
from taxoweave_shared.contracts.enrichment.terms import RANKED
from taxoweave_shared.formats.options import TaxonomyOptions
from taxoweave_shared.formats.taxonomies import read_taxonomy
from taxoweave_shared.model.glosses import texts_to_encode
from taxoweave_shared.model.taxonomy import Taxonomy
from taxoweave_shared.numeric.vectors import VectorTable

NAMES = ("semeval-environment", "semeval-science", "google-products", "mouse", "nace2", "cp2011")
SOURCES = {name: taxonomy(name) for name in (*NAMES, "esco-1.0.8-it")} | {
    "acm-ccs": DATA / "published" / "acm-ccs-2012.xml"
}
FOLDS, MOST = 5, 300

Case = tuple[NDArray[np.float64], NDArray[np.bool_]]
"""The features of a term's possible parents, and which of them are right."""


def main() -> None:
    cases = {name: list(held_out(path)) for name, path in SOURCES.items()}

    def row(name: str) -> tuple[object, ...]:
        weights = fit([each for other, each in cases.items() if other != name])
        return name, len(cases[name]), *rate(cases[name], weights)

    print_table(("Taxonomy", "Terms", "Top-1", "Top-5", "Mean confidence"), map(row, cases))
    fitted = fit(list(cases.values())).tolist()
    print_table(
        ("Feature", "In use", "Fitted"), zip(WEIGHTS, WEIGHTS.values(), fitted, strict=True)
    )


def held_out(path: Path) -> Iterator[Case]:
    whole = read_taxonomy([path], TaxonomyOptions()).taxonomy
    vectors = encoded(whole)
    leaves = [
        at
        for at, concept in enumerate(whole)
        if whole.parents[at] and not whole.children[at] and len(whole.senses(concept.label)) == 1
    ]
    Random(0).shuffle(leaves)
    size = min(len(leaves) // FOLDS, MOST)
    for start in range(0, min(len(leaves), MOST), size):
        gone = [whole[at] for at in leaves[:MOST][start : start + size]]
        ids = {concept.id for concept in gone}
        rest = Taxonomy(concept for concept in whole if concept.id not in ids)
        # Users bring a bare term, or one with a definition.
        terms = Taxonomy(
            replace(
                concept,
                labels=concept.labels[:1],
                parents=(),
                code="",
                related=(),
                descriptions=concept.descriptions if at % 3 else (),
            )
            for at, concept in enumerate(gone)
        )
        index, placer = Index(Profile(rest, vectors)), Placer(rest)
        source = Profile(terms, vectors, against=index.target, unrelated=True)
        nearest = by_source(align(source, index, RANKED), terms, rest)
        for term, concept, near in zip(terms, gone, nearest, strict=True):
            offered, features = placer.features(term, near)
            yield features, np.array([rest[at].id in concept.parents for at in offered])


def encoded(whole: Taxonomy) -> VectorTable:
    return encode_texts(load_encoder(), texts_to_encode(whole))


def fit(groups: list[list[Case]]) -> NDArray[np.float64]:
    """Softmax regression over each term's possible parents."""
    cases = [case for group in groups for case in group if case[1].any()]
    features, right = map(np.concatenate, zip(*cases, strict=True))
    term = np.repeat(np.arange(len(cases)), [len(each) for each, _ in cases])

    def loss(weights: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        odds = np.exp(features @ weights)
        every, good = np.bincount(term, odds), np.bincount(term, odds * right)
        slope = features.T @ (odds / every[term] - odds * right / good[term])
        return np.log(every / good).sum() + weights @ weights, slope + 2 * weights

    return np.asarray(minimize(loss, np.zeros(len(WEIGHTS)), jac=True, method="L-BFGS-B").x)


def rate(cases: list[Case], weights: NDArray[np.float64]) -> list[float]:
    def figures(features: NDArray[np.float64], right: NDArray[np.bool_]) -> tuple[float, ...]:
        chances = softmax(features @ weights)
        hits = right[np.argsort(-chances, kind="stable")]
        return hits[0], float(hits[:5].any()), chances.max()

    return list(np.mean([figures(*case) for case in cases], axis=0).tolist())
