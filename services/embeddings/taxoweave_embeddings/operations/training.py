"""From a corpus to a chosen model."""

from pathlib import Path
from tempfile import TemporaryDirectory

from taxoweave_embeddings import sentences, taxovec
from taxoweave_embeddings.models import save_model
from taxoweave_embeddings.operations.words import model_of
from taxoweave_embeddings.trainers import train_model
from taxoweave_shared.contracts.embeddings import Choose, Chosen, Prepare, Prepared, Train, Trained
from taxoweave_shared.contracts.similarity import ScoredPair
from taxoweave_shared.errors import InvalidInput
from taxoweave_shared.jobs.work import Work
from taxoweave_shared.store.corpora import read_texts
from taxoweave_shared.tokens import words


def prepare(request: Prepare, work: Work) -> Prepared:
    taxonomies = [work.taxonomy(ref) for ref in request.taxonomies]
    with TemporaryDirectory() as folder:
        path = Path(folder, "sentences")
        if request.corpus is None:
            tokens = sentences.write(sentences.of_concepts(taxonomies), path)
        else:
            corpus = work.corpus(request.corpus)
            texts = read_texts(work.store, corpus, request.field, request.where)
            tokens = sentences.write(sentences.of_texts(texts, taxonomies), path)
            if request.sentinels:
                tokens = sentences.keep_sentinels(path, taxonomies, request.sentinels)
            work.progress(0.3)
            tokens = sentences.join_phrases(path, request.phrase_words) or tokens
        if not tokens:
            raise InvalidInput("there are no words to train on")
        return Prepared(sentences=work.store.put("sentences", path), tokens=tokens)


def train(request: Train, work: Work) -> Trained:
    with TemporaryDirectory() as folder:
        if isinstance(request.sentences, str):
            path = work.store.path("sentences", request.sentences)
        else:
            sentences.write(map(words, request.sentences), path := Path(folder, "sentences"))
        model = train_model(path, request.settings, request.seed, work.progress)
    return Trained(model=save_model(work.store, model), words=len(model.words))


def choose(request: Choose, work: Work) -> Chosen:
    samples = [
        work.store.get_json("pairs", ref, list[ScoredPair]) if isinstance(ref, str) else ref
        for ref in request.samples
    ]
    ratings = taxovec.rate((model_of(ref, work) for ref in request.models), samples)
    return Chosen(best=taxovec.best(ratings), ratings=ratings)
