"""fastText, trained by its own library, which reports no progress."""

import fasttext_pybind as fasttext  # The `fasttext` wrapper refuses a seed for word vectors.
import numpy as np

from taxoweave_embeddings.models import Model, Subwords
from taxoweave_embeddings.trainers.text import MAX_N, Text
from taxoweave_shared.contracts.embeddings.words import ModelSettings
from taxoweave_shared.platform.jobs.work import Progress

_MODELS = {"skipgram": fasttext.model_name.skipgram, "cbow": fasttext.model_name.cbow}
_LOSSES = {"negative": fasttext.loss_name.ns, "hierarchical": fasttext.loss_name.hs}


def train(text: Text, settings: ModelSettings, seed: int, progress: Progress) -> Model:
    args, learner = fasttext.args(), fasttext.fasttext()
    args.input, args.minCount, args.ws = str(text.path), settings.min_count, settings.window
    args.model, args.loss = _MODELS[settings.architecture], _LOSSES[settings.loss]
    args.dim, args.epoch, args.lr = settings.dimensions, settings.epochs, settings.learning_rate
    args.minn, args.maxn, args.bucket = settings.min_n, MAX_N, text.buckets(settings.min_n)
    # Its generator takes the seed 0 for 1.
    args.seed, args.thread, args.verbose = seed % (2**31 - 2) + 1, 1, 0
    try:
        fasttext.train(learner, args)
    except RuntimeError as error:
        if "NaN" in str(error):
            raise FloatingPointError from error
        raise
    words, matrix = text.by_frequency(), np.array(learner.getInputMatrix())
    # Not `getWordVector`, which would scale each vector to unit length.
    parts = (matrix[learner.getSubwords(word, "strict")[1]] for word in words)
    vectors = [rows.sum(axis=0) / max(len(rows), 1) for rows in parts]
    subwords = Subwords(settings.min_n, MAX_N, matrix[-args.bucket :])
    return Model(words, text.counts(words), np.array(vectors), subwords)
