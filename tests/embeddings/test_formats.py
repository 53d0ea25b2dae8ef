import gzip
import zipfile

import numpy as np
import pytest
from gensim.models import FastText, KeyedVectors
from gensim.models.fasttext import load_facebook_vectors, save_facebook_model

from taxoweave_embeddings.formats import WRITERS, read_model
from taxoweave_embeddings.models import Model
from taxoweave_shared.errors import InvalidInput

WORDS = ["route 66", "new york", "new_york", "perché", "1.5", "web 2.0"]
MODEL = Model(WORDS, np.arange(6), np.random.default_rng(0).normal(size=(6, 5)).astype("f4"))


@pytest.fixture
def read(tmp_path):
    def read(content, name="vectors"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return read_model(tmp_path / name)

    return read


@pytest.fixture
def written(tmp_path):
    def written(model, format):
        with (path := tmp_path / "written").open("wb") as out:
            WRITERS[format](model, out)
        return path

    return written


@pytest.mark.parametrize("format", WRITERS)
def test_keys_with_spaces_survive_export_and_import(format, written):
    model, notes = read_model(written(MODEL, format))
    assert (model.words, notes) == (WORDS, [])
    assert np.array_equal(model.vectors, MODEL.vectors)


@pytest.mark.parametrize("format", ["text", "binary", "glove"])
def test_gensim_reads_what_is_written(format, written):
    options = {"binary": format == "binary", "no_header": format == "glove"}
    theirs = KeyedVectors.load_word2vec_format(written(MODEL, format), **options)
    assert np.array_equal(theirs.vectors, MODEL.vectors)
    assert theirs.index_to_key[3] == "perché"


@pytest.mark.parametrize("binary", [False, True])
def test_what_gensim_writes_is_read(binary, tmp_path):
    theirs = KeyedVectors(5)
    theirs.add_vectors(WORDS[2:5], MODEL.vectors[2:5])
    theirs.save_word2vec_format(tmp_path / "theirs", binary=binary)
    model, _ = read_model(tmp_path / "theirs")
    assert model.words == WORDS[2:5]
    assert np.array_equal(model.vectors, theirs.vectors)


def test_fasttext_files_keep_their_ngrams_both_ways(tmp_path, written):
    theirs = FastText([["caffè", "baker", "cook"]] * 5, vector_size=4, bucket=50, workers=1)
    save_facebook_model(theirs, str(tmp_path / "theirs.bin"))
    model, _ = read_model(tmp_path / "theirs.bin")
    assert model.vectors == pytest.approx(theirs.wv[model.words], abs=1e-6)
    assert model.embed(["bakery"])[0] == pytest.approx(theirs.wv.get_vector("bakery", True), 1e-4)
    again = load_facebook_vectors(str(written(model, "fasttext")))
    assert again[["caffè", "bakery"]] == pytest.approx(theirs.wv[["caffè", "bakery"]], abs=1e-6)


@pytest.mark.parametrize(
    "content",
    [
        "2 2\nroute 66 1 2\ncafé 3 4\n",
        "route 66 1 2\ncafé 3 4",
        "\ufeff2 2\r\nroute 66 1 2 \r\n\r\ncafé 3e0 4.0 \r\n",
        "route 66\t1\t2\ncafé\t3\t4\n",
        "2 2\nroute 66 1 2\ncafé 3 4\n".encode("utf-16"),
        gzip.compress("route 66 1 2\ncafé 3 4\n".encode(), mtime=0),
    ],
)
def test_text_as_people_save_it(content, read):
    model, _ = read(content)
    assert (model.words, model.vectors.tolist()) == (["route 66", "café"], [[1, 2], [3, 4]])


def test_an_archive_may_hold_a_readme(tmp_path):
    with zipfile.ZipFile(tmp_path / "model.zip", "w") as archive:
        archive.writestr("README", "Vectors")
        archive.writestr("model.txt", "a 1 2\n")
    assert read_model(tmp_path / "model.zip")[0].words == ["a"]


def test_the_first_of_a_repeated_word_is_kept(read):
    model, notes = read("a 1 2\nb 3 4\na 5 6\n")
    assert model.vectors.tolist() == [[1, 2], [3, 4]]
    assert "left out 1" in notes[0]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "not in word2vec's"),
        ("id,label\n1,cook\n", "not in word2vec's"),
        ("0 5\n", "no vectors"),
        ("3 2\na 1 2\n", "promises 3 vectors, but it holds 1"),
        ("999999999999 2\na 1 2\n", "promises 999,999,999,999"),
        ("1 999999999\na 1 2\n", "dimensions"),
        ("2 2\na 1 2\nb 1\n", "row 3: it is not a word and 2 numbers"),
        ("2 2\na 1 2\nb 0.1234 1 2\n", "row 3"),
        ("a 1 2\nb nan 2\n", "'b' is not finite"),
    ],
)
def test_a_bad_file_is_refused_with_the_cause(content, cause, read):
    with pytest.raises(InvalidInput, match=cause):
        read(content)


@pytest.mark.parametrize("format", ["binary", "fasttext"])
@pytest.mark.parametrize("length", [20, 100, 170])
def test_a_binary_file_that_is_cut_short_is_refused(format, length, read, written):
    with pytest.raises(InvalidInput, match=r"cut short|promises"):
        read(written(MODEL, format).read_bytes()[:length])
