import os
import time
from threading import Thread

import pytest

from taxoweave_shared.errors import Conflict, InvalidInput, NotFound
from taxoweave_shared.platform.store import corpora, holds
from taxoweave_shared.platform.store.artifacts import ids_in
from taxoweave_shared.platform.store.cache import Cache
from taxoweave_shared.platform.store.corpora import load_corpus, read_texts, save_corpus


def test_an_artifact_is_named_by_its_content(store, tmp_path):
    (file := tmp_path / "file").write_bytes(b"abc")
    artifact = store.put("text", b"abc")
    assert artifact == store.put("text", file) == "text_ba7816bf8f01cfea414140de2c4193ba"
    assert store.path("text", artifact).read_bytes() == b"abc"


def test_only_an_id_of_the_expected_kind_leads_to_a_file(store):
    artifact = store.put("text", b"abc")
    for kind, name in [("model", artifact), ("text", f"../text/{artifact}"), ("..", "artifacts")]:
        with pytest.raises(NotFound):
            store.path(kind, name)


def test_a_users_id_of_the_same_shape_is_not_taken_for_an_artifact(store):
    artifact = store.put("text", b"abc")
    assert ids_in({"made": artifact, "preview": ["text_" + 32 * "a"]}) == {artifact}


def test_the_first_record_of_a_recipe_stands(store):
    assert store.recall({"a": 1, "b": 2}) is None
    store.record({"a": 1, "b": 2}, "first")
    store.record({"a": 1, "b": 2}, "second")
    assert store.recall({"b": 2, "a": 1}) == "first"


def test_a_newer_releases_store_is_refused_untouched(store):
    store.objects.put("format/999")
    with pytest.raises(Conflict, match="newer release"):
        store.claim()
    assert store.objects.keys() == ["format/999"]


def test_a_corpus_reads_back_across_shards_from_its_longest_field(store, monkeypatch):
    monkeypatch.setattr(corpora, "SHARD_BYTES", 100)
    documents = [{"id": str(n), "Body": f"text number {n}"} for n in range(20)]
    corpus = load_corpus(store, save_corpus(store, documents))
    assert len(corpus.shards) > 2
    assert list(read_texts(store, corpus)) == [each["Body"] for each in documents]
    assert corpus.field("body") == "Body"
    with pytest.raises(InvalidInput, match="its fields are id, Body"):
        corpus.field("title")


def test_a_corpus_that_fails_late_stores_nothing(store, monkeypatch):
    def documents():
        yield from 10 * [{"text": "a full shard"}]
        raise InvalidInput("row 11")

    monkeypatch.setattr(corpora, "SHARD_BYTES", 10)
    with pytest.raises(InvalidInput):
        save_corpus(store, documents())
    assert store.objects.keys() == []


def test_a_sweep_frees_only_what_was_discarded_and_is_unused(store):
    held, named, unused, untouched = (store.put("text", bytes([n])) for n in range(4))
    holds.hold(store, "first", [held, named, unused])
    holds.hold(store, "second", [held])
    holds.release(store, "first")
    holds.sweep(store, lambda: {named})
    assert list(map(store.exists, (held, named, unused, untouched))) == [True, True, False, True]


def test_corpora_that_share_a_shard_do_not_lose_it_to_each_other(store):
    documents = [{"title": "a", "text": "b"}]
    by_title, by_text = (save_corpus(store, documents, field) for field in ("title", "text"))
    holds.discard(store, by_title)
    holds.sweep(store, lambda: {by_text})
    assert not store.exists(by_title)
    assert list(read_texts(store, load_corpus(store, by_text))) == ["b"]


def test_a_hold_that_comes_too_late_for_a_sweep_learns_of_it(store):
    artifact, outcome = store.put("text", b"abc"), []
    late = Thread(target=lambda: outcome.append(holds.hold(store, "late", [artifact])))

    def after_the_holds_were_read():
        late.start()
        late.join(0.2)
        return set()

    holds.discard(store, artifact)
    holds.sweep(store, after_the_holds_were_read)
    late.join()
    assert outcome == [False]


def test_the_cache_drops_the_longest_unused_and_keeps_no_broken_copy(tmp_path):
    def broken():
        yield b"half"
        raise FileNotFoundError

    cache = Cache(tmp_path, most_bytes=5)
    for days, key in ((9, "a/oldest"), (8, "a/older")):
        path = cache.get(key, [b"1234"])
        os.utime(path, 2 * (time.time() - days * 86400,))
    with pytest.raises(FileNotFoundError):
        cache.get("a/broken", broken())
    assert [path.name for path in tmp_path.glob("*/*")] == ["older"]
    assert cache.get("a/older", broken()).read_bytes() == b"1234"
