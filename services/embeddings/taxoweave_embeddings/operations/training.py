"""From a corpus to a model."""

from pathlib import Path
from tempfile import TemporaryDirectory

from taxoweave_embeddings import sentences
from taxoweave_embeddings.models import Model
from taxoweave_embeddings.operations.files import keep_model
from taxoweave_embeddings.trainers import train_model
from taxoweave_shared.contracts.embeddings.words import ModelSummary, Prepare, Prepared, Train
from taxoweave_shared.errors import InvalidInput
from taxoweave_shared.platform.jobs.work import Work
from taxoweave_shared.platform.store.corpora import read_texts
from taxoweave_shared.text.tokens import words


def prepare(request: Prepare, work: Work) -> Prepared:
    taxonomies = [work.taxonomy(ref) for ref in request.taxonomies]
    with TemporaryDirectory() as folder:
        path = Path(folder, "sentences")
        if request.corpus is None:
            tokens = sentences.write(sentences.of_concepts(taxonomies), path)
        else:
            corpus = work.corpus(request.corpus)
            texts = read_texts(work.store, corpus, request.field, request.where)
            sentences.write(sentences.of_texts(texts, taxonomies), path)
            if request.sentinels:
                sentences.keep_sentinels(path, taxonomies, request.sentinels)
            work.progress(0.3)
            tokens = sentences.join_phrases(path, request.phrase_words)
        if not tokens:
            raise InvalidInput("there are no words to train on")
        return Prepared(sentences=work.store.put("sentences", path), tokens=tokens)


def train(request: Train, work: Work) -> ModelSummary:
    return keep_model(fit(request, work), [], work)


def fit(request: Train, work: Work, share: float = 1) -> Model:
    with TemporaryDirectory() as folder:
        if isinstance(request.sentences, str):
            path = work.store.path("sentences", request.sentences)
        else:
            sentences.write(map(words, request.sentences), path := Path(folder, "sentences"))
        return train_model(path, request.settings, request.seed, work.progress, share)
