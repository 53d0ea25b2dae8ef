"""Positive pointwise mutual information, reduced by SVD (Levy, Goldberg and Dagan 2015)."""

import numpy as np
from sklearn.utils.extmath import randomized_svd

from taxoweave_embeddings.models import Model
from taxoweave_embeddings.trainers.cooccurrence import cooccurrences
from taxoweave_embeddings.trainers.text import Text
from taxoweave_shared.contracts.embeddings.words import ModelSettings
from taxoweave_shared.numeric.ppmi import ppmi
from taxoweave_shared.platform.jobs.work import Progress

SMOOTHING = 0.75
"""The context distribution smoothing that the paper recommends."""


def train(text: Text, settings: ModelSettings, seed: int, progress: Progress) -> Model:
    words = text.by_frequency()
    matrix = ppmi(cooccurrences(text, words, settings.window), SMOOTHING)
    progress(0.3)
    rank = min(settings.dimensions, len(words))
    left, singular, _ = randomized_svd(matrix, rank, random_state=seed)
    vectors = np.zeros((len(words), settings.dimensions), np.float32)
    vectors[:, :rank] = left * np.sqrt(singular)
    # What a word without contexts got is rounding noise, and its cosines would be arbitrary.
    vectors[matrix.sum(axis=1) == 0] = 0
    return Model(words, text.counts(words), vectors)
