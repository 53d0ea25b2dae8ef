"""fastText, trained by its own library, which reports no progress."""

import fasttext
import numpy as np

from taxoweave_embeddings.models import Model, Subwords
from taxoweave_embeddings.trainers.text import MAX_N, Text
from taxoweave_shared.contracts.embeddings import ModelSettings
from taxoweave_shared.jobs.work import Progress


def train(text: Text, settings: ModelSettings, seed: int, progress: Progress) -> Model:
    buckets = text.buckets(settings.min_n)
    try:
        learner = fasttext.train_unsupervised(
            str(text.path),
            model=settings.architecture,
            loss="hs" if settings.loss == "hierarchical" else "ns",
            dim=settings.dimensions,
            epoch=settings.epochs,
            lr=settings.learning_rate,
            ws=settings.window,
            minCount=settings.min_count,
            minn=settings.min_n,
            maxn=MAX_N,
            bucket=buckets,
            # Its generator takes 0 for 1.
            seed=seed % (2**31 - 2) + 1,
            thread=1,
            verbose=0,
        )
    except RuntimeError as error:
        raise FloatingPointError if "NaN" in str(error) else error from None
    words, matrix = text.by_frequency(), learner.get_input_matrix()
    # Not `get_word_vector`, which would scale each vector to unit length.
    vectors = np.array([matrix[learner.get_subwords(word)[1]].mean(axis=0) for word in words])
    subwords = Subwords(settings.min_n, MAX_N, matrix[-buckets:])
    return Model(words, text.counts(words), vectors, subwords)
