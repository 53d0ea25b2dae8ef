"""The hybrid measure: a weighted mean of what the taxonomy and the vectors say."""

import numpy as np

from taxoweave_shared.errors import InvalidInput
from taxoweave_shared.numeric.vectors import Matrix, VectorTable
from taxoweave_shared.text.tokens import fold
from taxoweave_similarity.index import SimilarityIndex
from taxoweave_similarity.kernels import Floats, Formula, Ints, Lists, Table, score_pairs
from taxoweave_similarity.measures.parameters import DEFAULT_PARAMETERS
from taxoweave_similarity.measures.vectors import Vectors, cosines, ranks, sense_pairs
from taxoweave_similarity.terms import Terms


def hybrid(index: SimilarityIndex, terms: Terms, pairs: Ints, vectors: Vectors) -> Floats:
    """Return the weighted mean of `parts`. One without a vector leaves its weight to the others."""
    values = parts(index, terms, pairs, vectors)
    weights = np.array(DEFAULT_PARAMETERS.hybrid_weights) * ~np.isnan(values)
    mean = np.nansum(weights * values, axis=1) / np.maximum(weights.sum(axis=1), 1e-9)
    return np.where(np.isnan(values[:, 0]), np.nan, mean)


def parts(index: SimilarityIndex, terms: Terms, pairs: Ints, vectors: Vectors) -> Floats:
    """A row for each pair: its best senses' jcn, their best cosine, and the words' cosine."""
    if vectors.labels is None:
        raise InvalidInput("the hybrid measure needs the labels' vectors")
    nodes = terms.senses.items
    singly = Lists(np.arange(len(nodes) + 1, dtype=np.int32), nodes)
    prior = ranks(index, terms) ** -DEFAULT_PARAMETERS.rank_discount
    jcn, senses = np.full((2, len(pairs)), np.nan)
    for pair, one, other in sense_pairs(terms, pairs):
        places = np.column_stack([one, other]).astype(np.int32)
        by_links = score_pairs(index.graph, Formula.JCN, Table(index.information), singly, places)
        by_vectors = cosines(vectors.concepts, nodes[one], vectors.concepts, nodes[other])
        np.fmax.at(jcn, pair, prior[one] * prior[other] * by_links)
        np.fmax.at(senses, pair, prior[one] * prior[other] * by_vectors)
    words = _word_vectors(index, terms, vectors.labels)
    return np.column_stack([jcn, senses, cosines(words, pairs[:, 0], words, pairs[:, 1])])


def _word_vectors(index: SimilarityIndex, terms: Terms, labels: VectorTable) -> Matrix:
    """A word has the vector of the label by which its first sense was found."""
    matrix = np.zeros((len(terms.texts), labels.matrix.shape[1]), np.float32)
    for term, text in enumerate(terms.texts):
        for node in terms.nodes(term)[:1]:
            own = index.taxonomy[index.positions[node]].labels
            spelt = {fold(label.text): label.text for label in own}
            forms = (fold(text), *index.taxonomy.morphology.base_forms(fold(text)))
            matrix[term] = labels.of([next(spelt[form] for form in forms if form in spelt)])[0]
    return matrix
