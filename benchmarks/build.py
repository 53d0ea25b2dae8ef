"""Edge F1 of `build` on shuffled terms, what each part adds, and whether its confidences hold."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np
from msgspec.structs import replace

from benchmarks import term_lists
from benchmarks.build_weights import Pairs, patterns_among, wikipedia_pairs
from benchmarks.harness import print_table
from benchmarks.ranker.profiles import encoded
from taxoweave_enrichment.building.induction import build
from taxoweave_shared.model.finding import LINK_CONFIDENCE
from taxoweave_shared.model.glosses import texts_to_encode
from taxoweave_shared.model.taxonomy import Taxonomy

VARIANTS = "Default", "With Wikipedia", "Poincaré", "Both", "No encoder", "No definitions"
BANDS = (0, 0.3, 0.5, 0.8, 1.001)


def main() -> None:
    lists = term_lists.reported()
    pairs = wikipedia_pairs(lists.values())
    built = {name: list(variants(gold, pairs)) for name, gold in lists.items()}
    rows = ((n, len(lists[n]), *(edge_f1(each, lists[n]) for each in built[n])) for n in lists)
    print_table(("Terms", "Count", *VARIANTS), rows)
    judged = np.array([link for name in lists for link in _judged(built[name][0], lists[name])])
    bands = (
        (low, judged[(judged[:, 0] >= low) & (judged[:, 0] < high)])
        for low, high in pairwise(BANDS)
    )
    print_table(
        ("Confidence from", "Links", "Mean confidence", "Right"),
        ((str(low), len(own), *own.mean(axis=0).tolist()) for low, own in bands),
    )


def variants(gold: Taxonomy, pairs: Pairs) -> Iterator[Taxonomy]:
    terms = term_lists.shuffled(gold)
    vectors, patterns = encoded(texts_to_encode(terms)), patterns_among(terms, pairs)
    for with_poincare in (False, True):
        for counts in (None, patterns):
            yield build(terms, vectors, counts, with_poincare=with_poincare).taxonomy
    yield build(terms).taxonomy
    yield build(Taxonomy(replace(each, descriptions=()) for each in terms), vectors).taxonomy


def edge_f1(built: Taxonomy, gold: Taxonomy) -> float:
    ours, theirs = term_lists.links(built), term_lists.links(gold)
    return 2 * len(ours & theirs) / (len(ours) + len(theirs))


def _judged(built: Taxonomy, gold: Taxonomy) -> Iterator[tuple[float, bool]]:
    truth = term_lists.links(gold)
    for term in built:
        for parent in map(built.concept, term.parents):
            confidence = float(dict(term.columns)[LINK_CONFIDENCE])
            yield confidence, (term.label.lower(), parent.label.lower()) in truth
