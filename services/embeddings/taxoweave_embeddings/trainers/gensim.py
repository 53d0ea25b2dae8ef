"""word2vec and fastText, trained by gensim on one thread, which alone is repeatable."""

from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from gensim.models import FastText, Word2Vec
from gensim.models.callbacks import CallbackAny2Vec
from gensim.models.fasttext_inner import compute_ngrams

from taxoweave_embeddings import sentences
from taxoweave_embeddings.models import Model, Subwords
from taxoweave_shared.contracts.embeddings import ModelSettings
from taxoweave_shared.errors import InvalidInput

Progress = Callable[[float], None]
MAX_N = 6
_MOST_BUCKETS = 500_000


def word2vec(path: Path, settings: ModelSettings, seed: int, progress: Progress) -> Model:
    counts = _vocabulary(path, settings.min_count)
    return Model(*_fit(Word2Vec(**_options(settings, seed)), path, counts, progress))


def fasttext(path: Path, settings: ModelSettings, seed: int, progress: Progress) -> Model:
    counts = _vocabulary(path, settings.min_count)
    # The usual two million buckets would make every model weigh a gigabyte.
    ngrams = {ngram for word in counts for ngram in compute_ngrams(word, settings.min_n, MAX_N)}
    buckets = min(2 * len(ngrams) + 1, _MOST_BUCKETS)
    learner = FastText(
        min_n=settings.min_n, max_n=MAX_N, bucket=buckets, **_options(settings, seed)
    )
    fitted = _fit(learner, path, counts, progress)
    return Model(*fitted, Subwords(settings.min_n, MAX_N, learner.wv.vectors_ngrams))


def _vocabulary(path: Path, min_count: int) -> dict[str, int]:
    counts = Counter(token for sentence in sentences.read(path) for token in sentence)
    kept = {word: count for word, count in counts.items() if count >= min_count}
    if len(kept) < 2:
        raise InvalidInput(
            f"there is too little text to train on: fewer than two words occur {min_count} times"
        )
    return kept


def _options(settings: ModelSettings, seed: int) -> dict[str, Any]:
    return {
        "sg": settings.architecture == "skipgram",
        "vector_size": settings.dimensions,
        "epochs": settings.epochs,
        "alpha": settings.learning_rate,
        "window": settings.window,
        "min_count": settings.min_count,
        "seed": seed,
        "workers": 1,
    }


def _fit(
    learner: Any, path: Path, counts: dict[str, int], progress: Progress
) -> tuple[list[str], Any, Any]:
    learner.build_vocab_from_freq(counts)
    learner.train(
        corpus_file=str(path),
        total_words=sum(map(len, sentences.read(path))),
        epochs=learner.epochs,
        callbacks=[_Epochs(learner.epochs, progress)],
    )
    words = learner.wv.index_to_key
    return words, np.array([counts[word] for word in words], np.int64), learner.wv.vectors


class _Epochs(CallbackAny2Vec):  # type: ignore[misc]
    def __init__(self, epochs: int, progress: Progress) -> None:
        self._shares = (done / epochs for done in range(1, epochs + 1))
        self._progress = progress

    def on_epoch_end(self, model: object) -> None:
        self._progress(next(self._shares))
