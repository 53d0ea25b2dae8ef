import math
import random

import fasttext
import numpy as np
import pytest
from scipy.sparse import coo_array

from taxoweave_embeddings import sentences
from taxoweave_embeddings.formats import WRITERS, read_model
from taxoweave_embeddings.neighbours import nearest
from taxoweave_embeddings.trainers import TRAINERS, cooccurrence, train_model
from taxoweave_embeddings.trainers.text import Text
from taxoweave_embeddings.trainers.trial import shorten
from taxoweave_shared.contracts.embeddings.words import ModelSettings
from taxoweave_shared.errors import InvalidInput
from taxoweave_shared.numeric.ppmi import ppmi

# No two words share a trigram, so only their company can bring them together.
KITCHEN, ROAD = ["cook", "oven", "bread", "flour"], ["bus", "truck", "diesel", "map"]


def chatter(count):
    draw = random.Random(0)
    return [draw.choices(topic, k=8) for _ in range(count) for topic in (KITCHEN, ROAD)]


def separates_the_topics(model):
    kitchen, road = model.embed(KITCHEN), model.embed(ROAD)
    return (kitchen @ kitchen.T).min() > (kitchen @ road.T).max()


@pytest.fixture
def text(tmp_path):
    def text(lines):
        sentences.write(lines, path := tmp_path / "sentences")
        return path

    return text


@pytest.mark.parametrize(
    "settings",
    [
        *({"algorithm": name} for name in TRAINERS),
        {"algorithm": "word2vec", "architecture": "cbow"},
        {"algorithm": "word2vec", "loss": "hierarchical"},
    ],
    ids=str,
)
def test_each_trainer_learns_and_repeats_itself(settings, text):
    path, settings = text(chatter(1000)), ModelSettings(dimensions=4, epochs=20, **settings)
    model = train_model(path, settings, 0)
    assert separates_the_topics(model)
    assert model.counts.sum() == 16_000
    assert np.array_equal(model.vectors, train_model(path, settings, 0).vectors)
    assert not np.array_equal(model.vectors, train_model(path, settings, 1).vectors)


@pytest.mark.parametrize("algorithm", ["word2vec", "fasttext", "glove"])
def test_all_of_a_long_document_is_trained_on(algorithm, text):
    # Distinct words, since gensim counts towards its limit only those that survive subsampling.
    filler = [f"w{at}" for at in range(10_000)]
    tail = [word for line in sorted(chatter(125), key=lambda s: s[0] in ROAD) for word in line]
    path = text([filler + tail])
    assert sum(map(len, sentences.read(path))) == 12_000
    settings = ModelSettings(algorithm=algorithm, dimensions=8, epochs=20, window=2, min_n=6)
    assert separates_the_topics(train_model(path, settings, 0))


@pytest.mark.parametrize("algorithm", TRAINERS)
def test_three_lines_are_enough(algorithm, text):
    path = text([["the", "cook", "bakes"], ["the", "driver", "drives"], ["taxi"]])
    model = train_model(path, ModelSettings(algorithm=algorithm), 0)
    assert model.vectors.shape == (6, 100)
    assert len(nearest(model, ["cook"], 10)[0]) == 5
    with pytest.raises(InvalidInput, match="too little text"):
        train_model(path, ModelSettings(algorithm=algorithm, min_count=2), 0)


@pytest.mark.parametrize("algorithm", ["fasttext-native", "glove"])
def test_divergence_is_named(algorithm, text):
    settings = ModelSettings(algorithm=algorithm, dimensions=8, learning_rate=100)
    with pytest.raises(InvalidInput, match="diverged at the learning rate 100"):
        train_model(text(chatter(300)), settings, 0)


@pytest.mark.parametrize("algorithm", ["fasttext", "fasttext-native"])
def test_fasttext_knows_unseen_words_as_its_own_library_does(algorithm, text, tmp_path):
    model = train_model(text(chatter(300)), ModelSettings(algorithm=algorithm, dimensions=8), 0)
    assert len(nearest(model, ["cooks"], 3)[0]) == 3
    with (tmp_path / "ours.bin").open("wb") as out:
        WRITERS["fasttext"](model, out)
    theirs = fasttext.load_model(str(tmp_path / "ours.bin"))
    theirs.save_model(str(tmp_path / "theirs.bin"))
    for word in ("cook", "cookè"):
        vector = theirs.get_word_vector(word)
        expected = pytest.approx(vector / np.linalg.norm(vector), abs=1e-5)
        assert model.embed([word])[0] == expected
        assert read_model(tmp_path / "theirs.bin")[0].embed([word])[0] == expected


@pytest.mark.parametrize("block", [2, 1000])
def test_cooccurrences_fall_with_distance_and_stop_at_a_sentence(block, text, monkeypatch):
    monkeypatch.setattr(cooccurrence, "_BLOCK_PAIRS", block)
    words = Text.of(text([["a", "b", "c", "d"], ["a", "b"]]), 1)
    assert cooccurrence.cooccurrences(words, list("abcd"), 2).toarray().tolist() == [
        [0, 2, 0.5, 0],
        [2, 0, 1, 0.5],
        [0.5, 1, 0, 1],
        [0, 0.5, 1, 0],
    ]


def test_ppmi_on_paper():
    # Both totals are 4, so each context has the probability 1/2: ln(3/4 / 1/2), and ln(1/2) < 0.
    found = ppmi(coo_array([[3.0, 1], [1, 3]])).toarray()
    assert found == pytest.approx(math.log(1.5) * np.eye(2))


@pytest.mark.parametrize(
    ("share", "epochs", "tokens"), [(1, 10, 1600), (0.15, 2, 1200), (0.025, 1, 400)]
)
def test_a_trial_does_its_share_of_the_updates(share, epochs, tokens, text, tmp_path):
    whole = Text.of(text(chatter(100)), 1)
    part, settings = shorten(whole, ModelSettings(), share, tmp_path / "part")
    assert (settings.epochs, sum(map(len, sentences.read(part.path)))) == (epochs, tokens)
    assert (part.tokens, part.vocabulary) == (tokens, whole.vocabulary)
