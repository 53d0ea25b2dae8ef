"""word2vec and fastText, trained by gensim."""

from typing import Any

import numpy as np
from gensim.models import FastText, Word2Vec
from gensim.models.callbacks import CallbackAny2Vec
from gensim.models.word2vec import LineSentence

from taxoweave_embeddings.models import Model, Subwords
from taxoweave_embeddings.trainers.text import MAX_N, Text
from taxoweave_shared.contracts.embeddings.words import ModelSettings
from taxoweave_shared.numeric.vectors import Matrix
from taxoweave_shared.platform.jobs.work import Progress


def word2vec(text: Text, settings: ModelSettings, seed: int, progress: Progress) -> Model:
    found = _fit(Word2Vec(**options(settings, seed)), text, progress)
    return Model(found.index_to_key, text.counts(found.index_to_key), found.vectors)


def fasttext(text: Text, settings: ModelSettings, seed: int, progress: Progress) -> Model:
    ngrams = {"min_n": settings.min_n, "max_n": MAX_N, "bucket": text.buckets(settings.min_n)}
    learner = FastText(**ngrams, **options(settings, seed))
    # gensim's own loops over every word's n-grams, three in all, would outlast a short trial.
    learner.wv.adjust_vectors = learner.estimate_memory = lambda **_: None
    learner.wv.vectors = np.zeros((len(text.vocabulary), settings.dimensions), np.float32)
    found = _fit(learner, text, progress)
    subwords = Subwords(settings.min_n, MAX_N, found.vectors_ngrams)
    return Model(found.index_to_key, text.counts(found.index_to_key), _composed(found), subwords)


def options(settings: ModelSettings, seed: int) -> dict[str, Any]:
    hierarchical = settings.loss == "hierarchical"
    return {
        "sg": settings.architecture == "skipgram",
        "hs": hierarchical,
        "negative": 0 if hierarchical else 5,
        "vector_size": settings.dimensions,
        "epochs": settings.epochs,
        "alpha": settings.learning_rate,
        "window": settings.window,
        "min_count": settings.min_count,
        "seed": seed,
        "workers": 1,
    }


def _fit(learner: Any, text: Text, progress: Progress) -> Any:
    learner.build_vocab_from_freq(text.vocabulary)
    fast = _fits_batches(learner.wv, text)
    learner.train(
        corpus_file=str(text.path) if fast else None,
        corpus_iterable=None if fast else LineSentence(str(text.path)),
        total_words=text.tokens,
        epochs=learner.epochs,
        callbacks=[_Epochs(learner.epochs, progress)],
    )
    return learner.wv


def _composed(found: Any) -> Matrix:
    """The mean of each word and its n-grams, as gensim's `adjust_vectors` makes it."""
    vectors: Matrix = np.empty_like(found.vectors_vocab)
    for at, buckets in enumerate(found.buckets_word):
        rows = np.concatenate((found.vectors_vocab[at : at + 1], found.vectors_ngrams[buckets]))
        vectors[at] = rows.sum(axis=0) / len(rows)
    return vectors


def _fits_batches(vocabulary: Any, text: Text) -> bool:
    """Whether gensim's fast reader will train on all of the text.

    It fills a batch with 10,000 tokens and one sentence more, and silently drops what is beyond
    10,000 after subsampling. Ordinary text loses enough to subsampling to leave room for that.
    """
    surviving = vocabulary.expandos["count"] @ (vocabulary.expandos["sample_int"] / 2**32)
    return bool(text.longest <= 2000 and surviving / text.tokens * (10_000 + text.longest) < 9500)


class _Epochs(CallbackAny2Vec):  # type: ignore[misc]
    def __init__(self, epochs: int, progress: Progress) -> None:
        self._shares = (done / epochs for done in range(1, epochs + 1))
        self._progress = progress

    def on_epoch_end(self, model: object) -> None:
        self._progress(next(self._shares))
