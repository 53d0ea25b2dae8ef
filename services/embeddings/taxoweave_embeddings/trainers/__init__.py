"""Trainers by algorithm. Each makes a model from a file of sentences."""

from collections.abc import Callable
from pathlib import Path
from pkgutil import resolve_name

import numpy as np

from taxoweave_embeddings.models import Model
from taxoweave_shared.contracts.embeddings import ModelSettings
from taxoweave_shared.errors import InvalidInput

TRAINERS = {
    "word2vec": "taxoweave_embeddings.trainers.gensim:word2vec",
    "fasttext": "taxoweave_embeddings.trainers.gensim:fasttext",
}
# Trained vectors are some units long. One this long has run away, though it is still finite.
_RUNAWAY = 1e4


def train_model(
    sentences: Path, settings: ModelSettings, seed: int, progress: Callable[[float], None]
) -> Model:
    model: Model = resolve_name(TRAINERS[settings.algorithm])(sentences, settings, seed, progress)
    if not np.abs(model.vectors).max() < _RUNAWAY:
        raise InvalidInput(f"training diverged at the learning rate {settings.learning_rate}")
    return model
