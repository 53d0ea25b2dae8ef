"""A term's senses in a corpus, each with a prototype: the centroid of a cluster of its contexts."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from random import Random

import numpy as np

from taxoweave_embeddings.models import Model
from taxoweave_embeddings.senses.bags import Bags
from taxoweave_shared.model.suggestion import Meaning
from taxoweave_shared.numeric.clustering import cluster, telling_words
from taxoweave_shared.numeric.vectors import Matrix, unit
from taxoweave_shared.text.languages import Language
from taxoweave_shared.text.tokens import WORD, words

MOST_CONTEXTS, REACH, EXAMPLES = 200, 12, 3


@dataclass(frozen=True)
class Prototype:
    meaning: Meaning
    vector: Matrix


def sample_contexts(
    terms: Sequence[str], texts: Iterable[str], language: Language, seed: int
) -> list[list[str]]:
    """For each term, an even sample of the words around its uses. Case and plurals are ignored."""
    stem, random = lru_cache(1 << 18)(language.stem), Random(seed)
    keys = [tuple(map(stem, words(term))) for term in terms]
    by_first = defaultdict(list)
    for key in filter(None, dict.fromkeys(keys)):
        by_first[key[0]].append(key)
    seen: Counter[tuple[str, ...]] = Counter()
    kept: defaultdict[tuple[str, ...], list[str]] = defaultdict(list)
    for text in texts:
        found = WORD.findall(text)
        stems = tuple(map(stem, found))
        for at in [at for at, first in enumerate(stems) if first in by_first]:
            for key in by_first[stems[at]]:
                if stems[at : at + len(key)] == key:
                    seen[key] += 1
                    slot = len(kept[key]) if seen[key] <= MOST_CONTEXTS else None
                    slot = int(random.random() * seen[key]) if slot is None else slot
                    if slot < MOST_CONTEXTS:
                        around = found[max(at - REACH, 0) : at + len(key) + REACH]
                        kept[key][slot : slot + 1] = [" ".join(around)]
    return [list(dict.fromkeys(kept[key])) for key in keys]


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
