import os
import subprocess
import sys
import time
from datetime import timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest

from taxoweave_shared.errors import Conflict, Damaged, InvalidInput, NotFound
from taxoweave_shared.platform.scratch import clear_abandoned, temporary_folder
from taxoweave_shared.platform.store import bucket, corpora, records
from taxoweave_shared.platform.store.artifacts import ids_in, key_of
from taxoweave_shared.platform.store.cache import Cache
from taxoweave_shared.platform.store.corpora import load_corpus, read_texts, save_corpus
from taxoweave_shared.platform.store.upgrade import claim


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


def test_the_first_record_stands_unless_it_is_damaged(store):
    name = records.name_of({"a": 1, "b": 2})
    assert name == records.name_of({"b": 2, "a": 1})
    for word in "first", "second":
        records.write(store, "owner", "recipe", name, {"word": word})
    assert records.read(store, "recipe", name) == {"word": "first"}
    (store.folder / "recipe" / name).write_text('{"wo')
    assert records.read(store, "recipe", name) is None
    records.write(store, "owner", "recipe", name, {"word": "third"})
    assert records.read(store, "recipe", name) == {"word": "third"}


@pytest.mark.parametrize("spoilt", [b"", b"ab", b"abd"])
def test_damage_is_named_and_mended_by_storing_the_content_again(store, spoilt):
    artifact = store.put("text", b"abc")
    assert store.is_sound(artifact)
    (path := store.folder / key_of(artifact)).write_bytes(spoilt)
    os.utime(path, (1, 1))
    with pytest.raises(Damaged, match=f"{artifact} is damaged"):
        store.path("text", artifact)
    store.put("text", b"abc")
    assert store.path("text", artifact).read_bytes() == b"abc"


def test_a_newer_releases_store_is_refused_untouched(store):
    store.objects.put("format/999")
    with pytest.raises(Conflict, match="newer release"):
        claim(store)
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
    assert [path.name for path in tmp_path.rglob("*") if path.is_file()] == ["older"]
    assert cache.get("a/older", broken()).read_bytes() == b"1234"


def test_the_cache_drops_its_copies_of_what_the_bucket_has_lost(tmp_path):
    cache = Cache(tmp_path, most_bytes=100)
    files = [cache.get(key, [b"1"]) for key in ("a/a_stays", "a/a_goes", "a/notes.txt")]
    cache.prune({"a": ["a/a_stays"]}.get)
    assert [file.exists() for file in files] == [True, False, True]


def test_only_a_dead_processes_temporary_folder_is_cleared_away(tmp_path):
    program = (
        "import os, pathlib, sys\n"
        "from taxoweave_shared.platform.scratch import temporary_folder\n"
        "with temporary_folder(pathlib.Path(sys.argv[1])) as folder:\n"
        "    (folder / 'theirs').touch(); os._exit(0)"
    )
    subprocess.run([sys.executable, "-c", program, tmp_path], check=True)
    (tmp_path / "other").mkdir()
    with temporary_folder(tmp_path) as folder:
        (folder / "ours").touch()
        assert {path.name for path in tmp_path.glob("*/*")} == {"ours", "theirs"}
        clear_abandoned(tmp_path)
        assert {path.name for path in tmp_path.glob("*/*")} == {"ours"}
    assert [path.name for path in tmp_path.iterdir()] == ["other"]


def test_a_download_is_given_up_when_it_stalls_and_not_because_it_is_long(monkeypatch):
    requests = []

    class Trickle(BaseHTTPRequestHandler):
        def do_GET(self):
            requests.append(self.path)
            if self.path.endswith("stalls") and requests.count(self.path) == 1:
                time.sleep(2)
                return
            self.send_response(200)
            self.send_header("content-length", "15")
            self.send_header("etag", "1")
            self.send_header("last-modified", "Thu, 01 Jan 2026 00:00:00 GMT")
            self.end_headers()
            for _ in range(15):
                self.wfile.write(b"x")
                time.sleep(0.1 if self.path.endswith("slow") else 0)

    monkeypatch.setattr(bucket, "STALL", timedelta(seconds=1))
    with ThreadingHTTPServer(("127.0.0.1", 0), Trickle) as server:
        Thread(target=server.serve_forever).start()
        monkeypatch.setenv("AWS_ENDPOINT_URL", f"http://127.0.0.1:{server.server_port}")
        for name in "AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY":
            monkeypatch.setenv(name, "test")
        try:
            objects = bucket.Bucket("s3://test")
            assert objects.get("slow") == objects.get("stalls") == 15 * b"x"
        finally:
            server.shutdown()
    assert requests == ["/test/slow", "/test/stalls", "/test/stalls"]
    assert objects._store.client_options["timeout"] == "7days"
