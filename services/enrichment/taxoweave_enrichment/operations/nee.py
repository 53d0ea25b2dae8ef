"""NEE's scoring of mentions."""

import numpy as np

from taxoweave_enrichment.nee import suggest_terms
from taxoweave_shared.contracts.enrichment import Found, ScoreMentions
from taxoweave_shared.contracts.values import PREVIEW
from taxoweave_shared.jobs.work import Work
from taxoweave_shared.store.neighbourhoods import Neighbourhoods, load_neighbourhoods
from taxoweave_shared.store.vectors import VectorTable
from taxoweave_shared.taxonomy import Taxonomy
from taxoweave_shared.tokens import phrase


def score(request: ScoreMentions, work: Work) -> Found:
    taxonomy, vectors = work.taxonomy(request.taxonomy), work.vectors(request.vectors)
    if isinstance(request.mentions, str):
        near = load_neighbourhoods(work.store, request.mentions)
    else:
        near = _all_neighbours(request.mentions, vectors, taxonomy)
    terms = suggest_terms(taxonomy, vectors, near, request.limit)
    return Found(
        terms=work.store.put_json("terms", terms), count=len(terms), preview=terms[:PREVIEW]
    )


def _all_neighbours(
    counts: dict[str, int], vectors: VectorTable, taxonomy: Taxonomy
) -> Neighbourhoods:
    """So few words are given inline that each is in every label's neighbourhood."""
    labels = {phrase(label) for label in taxonomy.lexicon}
    seeds = np.array([at for at, word in enumerate(counts) if phrase(word) in labels], np.int32)
    nearest = np.tile(np.arange(len(counts), dtype=np.int32), (len(seeds), 1))
    vocabulary = VectorTable(list(counts), vectors.of(counts))
    return Neighbourhoods(vocabulary, np.array(list(counts.values())), seeds, nearest)
