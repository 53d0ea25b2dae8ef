"""Fits the weights of `build`, on branches of taxonomies that have no term of the SemEval sets."""

from collections import Counter
from collections.abc import Iterable, Mapping

import numpy as np

from benchmarks import term_lists
from benchmarks.audit_weights import conditional, perceptron, save
from benchmarks.harness import DATA
from benchmarks.ranker.profiles import encoded
from taxoweave_enrichment.building.evidence import Evidence
from taxoweave_enrichment.building.induction import LEAST_CHANCE, ROUNDS, chances_of
from taxoweave_enrichment.building.patterns import Counts, count_patterns
from taxoweave_enrichment.structure.models import Models, logits
from taxoweave_enrichment.structure.spaces import Spaces
from taxoweave_shared.formats.corpora import read_documents
from taxoweave_shared.formats.notes import Notes
from taxoweave_shared.formats.options import CorpusOptions
from taxoweave_shared.model.glosses import texts_to_encode
from taxoweave_shared.model.taxonomy import Concept, Label, Taxonomy

PENALTY = 1
Pairs = Mapping[tuple[str, str], int]


def fit() -> None:
    lists = list(term_lists.training().values())
    pairs = wikipedia_pairs(lists)
    save("build", {"encoder": fitted(lists, pairs, True), "spelling": fitted(lists, pairs, False)})


def wikipedia_pairs(lists: Iterable[Taxonomy]) -> Pairs:
    """The Hearst patterns between any of the lists' labels, from one pass over the corpus."""
    labels = sorted({concept.label for each in lists for concept in each})
    terms = Taxonomy(Concept(label, (Label(label),)) for label in labels)
    documents = read_documents([DATA / "corpora" / "wikipedia.jsonl.gz"], CorpusOptions(), Notes())
    counts = count_patterns(terms, (each["text"] for each in documents))
    return {(labels[at], labels[up]): uses for (at, up), uses in counts.items()}


def patterns_among(terms: Taxonomy, pairs: Pairs) -> Counts:
    at = {concept.label: place for place, concept in enumerate(terms)}
    return Counter({(at[a], at[b]): uses for (a, b), uses in pairs.items() if a in at and b in at})


def fitted(lists: list[Taxonomy], pairs: Pairs, has_encoder: bool) -> Models:
    """Every other list is seen with the corpus."""
    seen, right = [], []
    lists = [*lists, *(term_lists.thinned(each, at) for at, each in enumerate(2 * lists))]
    for number, gold in enumerate(lists):
        terms, truth = term_lists.shuffled(gold), term_lists.links(gold)
        spaces = Spaces(terms, encoded(texts_to_encode(terms)) if has_encoder else None)
        labels = [concept.label.lower() for concept in terms]
        counts = Counts() if number % 2 else patterns_among(terms, pairs)
        seen.append(each := Evidence(spaces, counts))
        links = zip(each.term.tolist(), each.parent.tolist(), strict=True)
        right.append(np.array([(labels[at], labels[up]) in truth for at, up in links]))
    models, choices = {}, [each.choices for each in seen]
    for round in ("alone", *ROUNDS):
        models[round] = conditional(choices, right)
        chances = (each.chances(logits(each.features, models[round])) for each in choices)
        choices = list(map(Evidence.in_context, seen, chances))
    examples = []
    for each, own in zip(seen, right, strict=True):
        found, features = chances_of(each, models)
        likely = found > LEAST_CHANCE
        examples.append(({name: values[likely] for name, values in features.items()}, own[likely]))
    return models | dict(perceptron("link", examples, penalty=PENALTY))


if __name__ == "__main__":
    fit()
