"""A model's terms in the plane."""

import numpy as np
from sklearn.manifold import TSNE

from taxoweave_embeddings.models import Model
from taxoweave_shared.contracts.embeddings.maps import Point
from taxoweave_shared.errors import InvalidInput
from taxoweave_shared.model.taxonomy import Taxonomy

_COMMON_WORDS = 50_000
_FEWEST_POINTS = 4


def term_map(model: Model, taxonomy: Taxonomy, limit: int, seed: int) -> list[Point]:
    """Up to two thirds are labels. The rest are common words that lie nearest to those."""
    concepts = {
        row: senses[0]
        for label, senses in taxonomy.lexicon.items()
        if (row := model.find(label)) is not None
    }
    if not concepts:
        raise InvalidInput("none of the taxonomy's labels is in the model's vocabulary")
    by_count = np.argsort(-model.counts, kind="stable").tolist()
    labels = [row for row in by_count if row in concepts][: 2 * limit // 3]
    others = [row for row in by_count[:_COMMON_WORDS] if row not in concepts]
    vectors = model.table.matrix
    cosines = vectors[others] @ vectors[labels].T
    room = min(limit - len(labels), max(len(labels), _FEWEST_POINTS))
    nearest = np.argsort(-cosines.max(axis=1), kind="stable")[:room]
    rows = labels + [others[at] for at in nearest]
    if len(rows) < _FEWEST_POINTS:
        raise InvalidInput(f"a map needs a model of at least {_FEWEST_POINTS} words")
    owners = labels + [labels[at] for at in cosines[nearest].argmax(axis=1)]
    layout = TSNE(perplexity=min(30, len(rows) / 4), random_state=seed, max_iter=500)
    return [
        Point(
            word=model.words[row].replace("_", " "),
            x=x,
            y=y,
            concept_id=taxonomy[concepts[owner]].id,
            concept_label=taxonomy[concepts[owner]].label,
            is_label=row == owner,
        )
        for row, owner, (x, y) in zip(
            rows, owners, layout.fit_transform(vectors[rows]), strict=True
        )
    ]
