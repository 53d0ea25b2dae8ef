"""A term's senses in a corpus, each with a prototype: the centroid of a cluster of its contexts."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from random import Random

import numpy as np
from msgspec.structs import replace

from taxoweave_embeddings.models import Model
from taxoweave_embeddings.senses.bags import Bags
from taxoweave_shared.model.suggestion import Meaning
from taxoweave_shared.numeric.clustering import cluster, telling_words
from taxoweave_shared.numeric.vectors import Matrix, unit
from taxoweave_shared.text.languages import Language
from taxoweave_shared.text.matcher import LabelMatcher
from taxoweave_shared.text.tokens import split

MOST_CONTEXTS, REACH, EXAMPLES = 200, 12, 3


@dataclass(frozen=True)
class Prototype:
    meaning: Meaning
    vector: Matrix


def sample_contexts(
    terms: Sequence[str], texts: Iterable[str], language: Language, seed: int
) -> list[list[str]]:
    """For each term, an even sample of the words around its uses. Case and plurals are ignored."""
    # Whoever asks for the senses of "well" or "can" wants its uses as a function word too.
    language = replace(language, conjunctions=(), links=(), others=())
    matcher, random = LabelMatcher(([term] for term in terms), language), Random(seed)
    seen: Counter[int] = Counter()
    kept: list[list[str]] = [[] for _ in terms]
    for parts in map(split, texts):
        found = parts[1::2]
        for start, end, (term, *same) in matcher.find_words(parts, nested=True):
            # Reservoir sampling: the nth use replaces a kept one with probability size / n.
            seen[term] += 1
            full = seen[term] > MOST_CONTEXTS
            slot = int(random.random() * seen[term]) if full else seen[term] - 1
            for at in (term, *same) if slot < MOST_CONTEXTS else ():
                kept[at][slot : slot + 1] = [" ".join(found[max(start - REACH, 0) : end + REACH])]
    return [list(dict.fromkeys(own)) for own in kept]


def induce(
    terms: Sequence[str], contexts: Sequence[Sequence[str]], model: Model, senses: int, seed: int
) -> list[list[Prototype]]:
    """Each term's senses, the commonest first. A term without a context has none."""
    texts = [text for own in contexts for text in own]
    bags = Bags.of_texts(texts, model, np.repeat(terms, list(map(len, contexts))).tolist())
    found, end = [], 0
    for own in contexts:
        end += len(own)
        counts = bags.counts[end - len(own) : end]
        vectors = unit(counts @ bags.vectors)
        known = np.flatnonzero(vectors.any(axis=1))
        clusters = [known[rows] for rows in cluster(vectors[known], senses, seed)]
        found.append(
            [
                Prototype(
                    Meaning(
                        round(len(rows) / len(known), 3),
                        telling_words(counts, rows, bags.entries),
                        tuple(own[row] for row in rows[:EXAMPLES]),
                    ),
                    unit(vectors[rows].sum(axis=0)),
                )
                for rows in clusters
            ]
        )
    return found
