"""NEE, as published: the best mentions near each label, and three concepts for each."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from operator import attrgetter

import numpy as np
from numpy.typing import NDArray

from taxoweave_enrichment import gasc
from taxoweave_enrichment.mining.vocabulary import Keys, aliases, all_aliases
from taxoweave_shared.errors import InvalidInput
from taxoweave_shared.model.suggestion import Place, Term
from taxoweave_shared.model.taxonomy import Taxonomy
from taxoweave_shared.numeric.vectors import VectorTable
from taxoweave_shared.platform.store.neighbourhoods import Neighbourhoods
from taxoweave_shared.text.languages import language_of, language_of_texts
from taxoweave_shared.text.tokens import phrase


@dataclass(frozen=True)
class Parameters:
    """As published, like `gasc.ALPHA`."""

    cumulative_share: float = 0.95  # Of the occurrences near a seed, which the kept mentions make.
    mentions: int = 5  # Proposed for each seed.
    places: int = 3  # The concepts that each is offered.


DEFAULT_PARAMETERS = Parameters()


def suggest_terms(
    taxonomy: Taxonomy,
    labels: VectorTable,
    near: Neighbourhoods,
    limit: int,
    exclude: Iterable[str] = (),
    reorderings: bool = True,
) -> list[Term]:
    """Return new terms, in order of their highest score with any seed.

    Args:
        taxonomy: The taxonomy to enrich.
        labels: The word model's vector for each of its labels.
        near: The corpus's mentions, and those nearest to each seed.
        limit: The most terms to return.
        exclude: Terms to leave out, in any word order or number.
        reorderings: Whether to keep a label in another word order or number. NES does not.
    """
    if not len(near.seeds):
        raise InvalidInput(
            "the corpus is too small: no label or word to start from occurs often enough in it"
        )
    concepts_of: dict[str, list[int]] = defaultdict(list)
    for label, senses in taxonomy.lexicon.items():
        concepts_of[phrase(label)] += senses
    words, vectors = near.vocabulary.texts, near.vocabulary.matrix
    is_new = np.array([phrase(word) not in concepts_of for word in words])
    is_new &= ~_unwanted(near, [*exclude, *(() if reorderings else taxonomy.lexicon)])
    frequencies = (near.counts / near.counts.max()).astype(np.float32)

    best: dict[int, tuple[float, int]] = {}
    for seed, nearest in zip(near.seeds, near.nearest, strict=True):
        mentions = _frequent(nearest[nearest != seed], near.counts)
        mentions = mentions[is_new[mentions]]
        scores = gasc.score(vectors[mentions] @ vectors[seed], frequencies[mentions])
        for at in np.argsort(-scores, kind="stable")[: DEFAULT_PARAMETERS.mentions]:
            found = float(scores[at]), int(seed)
            best[mentions[at]] = max(best.get(mentions[at], found), found)

    centroids = gasc.Centroids.of(taxonomy, labels)
    terms = []
    for mention in sorted(best, key=lambda each: (-best[each][0], each))[:limit]:
        score, seed = best[mention]
        generality = centroids.generality(vectors[mention], frequencies[mention])
        specificity = centroids.specificity(vectors[mention], frequencies[mention])
        places = _places(taxonomy, concepts_of[phrase(words[seed])], specificity, generality)
        term, count = words[mention].replace("_", " "), int(near.counts[mention])
        terms.append(Term(term, count, round(score, 4), round(generality, 4), places))
    return terms


def merge_groups(found: Mapping[str, Sequence[Term]]) -> list[Term]:
    """Return NES's one list from each group's: a term as its best model has it, with its groups."""
    proposals: defaultdict[str, dict[str, Term]] = defaultdict(dict)
    for group, terms in found.items():
        for term in terms:
            proposals[term.term][group] = term
    merged = (
        replace(
            max(each.values(), key=attrgetter("score")),
            count=sum(term.count for term in each.values()),
            groups=tuple(each),
        )
        for each in proposals.values()
    )
    return sorted(merged, key=attrgetter("score"), reverse=True)


def _unwanted(near: Neighbourhoods, terms: list[str]) -> NDArray[np.bool_]:
    """The stop words and numbers, and the terms in any word order or number."""
    mentions = near.vocabulary.texts
    language = language_of(dict(zip(mentions, near.counts.tolist(), strict=True)))
    language = language or language_of_texts(terms)
    key, stop_words = Keys(language), language.stop_words
    taken = all_aliases(map(key, terms))
    return np.array(
        [
            mention in stop_words
            or not any(map(str.isalpha, mention))
            or not taken.isdisjoint(aliases(key(mention)))
            for mention in mentions
        ]
    )


def _frequent(mentions: NDArray[np.int32], counts: NDArray[np.int64]) -> NDArray[np.int32]:
    """The commonest mentions, up to the one that completes 95% of their occurrences."""
    ordered = mentions[np.argsort(-counts[mentions], kind="stable")]
    before = np.cumsum(counts[ordered]) - counts[ordered]
    return np.asarray(ordered[before < DEFAULT_PARAMETERS.cumulative_share * counts[ordered].sum()])


def _places(
    taxonomy: Taxonomy,
    seed_concepts: list[int],
    specificity: NDArray[np.float32],
    generality: float,
) -> tuple[Place, ...]:
    """The seed's concept, then the best others by Adequacy, which also serves as confidence."""
    adequacy = gasc.adequacy(specificity, generality)
    ranked = (int(at) for at in np.argsort(-adequacy, kind="stable") if not taxonomy[at].deprecated)
    best = list(islice(ranked, most := DEFAULT_PARAMETERS.places))
    # A seed word need not be a label.
    own = max(seed_concepts, key=lambda at: adequacy[at], default=best[0])
    others = [at for at in best if at != own]
    return tuple(
        Place(
            taxonomy[at].id,
            taxonomy[at].label,
            confidence=round(float(np.clip(adequacy[at], 0, 1)), 4),
            adequacy=round(float(adequacy[at]), 4),
            specificity=round(float(specificity[at]), 4),
        )
        for at in [own, *others][:most]
    )
