"""Trainers by algorithm. Each runs on one thread, which alone is repeatable."""

from pathlib import Path
from pkgutil import resolve_name
from tempfile import TemporaryDirectory

import numpy as np
from threadpoolctl import threadpool_limits

from taxoweave_embeddings.models import Model
from taxoweave_embeddings.trainers.rehearsal import shorten
from taxoweave_embeddings.trainers.text import Text
from taxoweave_shared.contracts.embeddings.words import Algorithm, ModelSettings
from taxoweave_shared.errors import InvalidInput
from taxoweave_shared.platform.jobs.work import Progress, unwatched

TRAINERS: dict[Algorithm, str] = {
    "word2vec": "taxoweave_embeddings.trainers.gensim:word2vec",
    "fasttext": "taxoweave_embeddings.trainers.gensim:fasttext",
    "fasttext-native": "taxoweave_embeddings.trainers.fasttext:train",
    "glove": "taxoweave_embeddings.trainers.glove:train",
    "ppmi-svd": "taxoweave_embeddings.trainers.svd:train",
}
# Trained vectors are some units long. One this long has run away, though it is still finite.
_RUNAWAY = 1e4


def train_model(
    sentences: Path,
    settings: ModelSettings,
    seed: int,
    progress: Progress = unwatched,
    share: float = 1,
) -> Model:
    train = resolve_name(TRAINERS[settings.algorithm])
    text = Text.of(sentences, settings.min_count)
    try:
        with TemporaryDirectory() as folder, threadpool_limits(1):
            model: Model = train(
                *shorten(text, settings, share, Path(folder, "part")), seed, progress
            )
        if not np.abs(model.vectors).max() < _RUNAWAY:
            raise FloatingPointError
    except FloatingPointError:
        rate = settings.learning_rate
        raise InvalidInput(f"training diverged at the learning rate {rate}") from None
    return model
