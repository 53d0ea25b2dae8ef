"""An object stays exactly as long as it has an owner, or time left."""

import os
import time
from contextlib import suppress
from threading import Thread

from taxoweave_shared.platform.store import holds, records
from taxoweave_shared.platform.store.artifacts import key_of
from taxoweave_shared.platform.store.corpora import load_corpus, read_texts, save_corpus
from taxoweave_shared.platform.store.sweep import publish, published, sweep

DAY = 86400


def texts(store, count):
    return [store.put("text", bytes([n])) for n in range(count)]


def left(store, artifacts, *named):
    sweep(store, lambda: set(named), DAY)
    return [each for each in artifacts if store.exists(each)]


def age(store, folder=""):
    for key in store.objects.keys(folder):
        os.utime(store.folder / key, 2 * (time.time() - 2 * DAY,))


def job(store, id, inputs, outputs=None):
    """A job outside any run. Without outputs it has not ended."""
    records.write(store, id, records.ORDER, id, {})
    holds.depend(store, id, inputs)
    if outputs is not None:
        holds.hold(store, id, outputs)
        records.finish(store, id, id, {"status": "succeeded"})


def test_what_nobody_has_taken_expires_and_leaves_no_mark(store):
    all = named, kept, of_run, of_artifact, _ = texts(store, 5)
    holds.keep(store, kept)
    holds.hold(store, "run_1", [of_run])
    holds.hold(store, named, [of_artifact])
    assert left(store, all, named, "run_1") == all
    age(store)
    assert left(store, all, named, "run_1") == all[:4]
    holds.release(store, holds.KEPT)
    assert left(store, all) == []
    assert [path.name for path in store.folder.rglob("*/*")] == []


def test_what_two_runs_hold_goes_with_the_second_at_once(store):
    all = texts(store, 1)
    for run in "run_1", "run_2":
        holds.hold(store, run, all)
    assert left(store, all, "run_2") == all
    assert left(store, all) == []


def test_deleting_an_input_takes_all_that_jobs_have_made_of_it(store):
    all = source, first, second, other = texts(store, 4)
    holds.survive(store, [source])
    job(store, "job_1", [source], [first])
    job(store, "job_2", [first], [second])
    job(store, "job_3", [], [other])
    assert left(store, all, source) == all
    assert left(store, all) == [other]
    assert store.objects.keys("outcome") == ["outcome/job_3"]


def test_a_sweep_that_is_cut_short_at_any_key_is_finished_by_the_next(store, monkeypatch):
    def delete(key):
        if not next(budget, False):
            raise KeyboardInterrupt
        type(store.objects).delete(store.objects, key)

    for keys in range(7):
        source, made = texts(store, 2)
        holds.survive(store, [source])
        job(store, "job_1", [source], [made])
        budget = iter(keys * [True])
        with monkeypatch.context() as patch, suppress(KeyboardInterrupt):
            patch.setattr(store.objects, "delete", delete)
            left(store, [])
        left(store, [])
        assert store.objects.keys() == []


def test_a_job_outlives_its_time_while_a_later_one_builds_on_it(store):
    all = first, second, unused = texts(store, 3)
    job(store, "job_1", [], [first])
    job(store, "job_2", [], [unused])
    age(store)
    job(store, "job_3", [first], [second])
    assert left(store, all) == [first, second]
    age(store)
    assert left(store, all) == []


def test_an_unfinished_job_keeps_its_input_until_its_process_falls_silent(store):
    all = texts(store, 1)
    holds.survive(store, all)
    job(store, "job_1", all)
    assert left(store, all) == all
    age(store)
    assert left(store, all) == []


def test_a_recipe_goes_with_its_owner_unless_all_that_it_made_stays(store):
    stays, goes = texts(store, 2)
    holds.hold(store, "run_1", [stays, goes])
    for name, result in {"a": {"id": stays}, "b": {"id": goes}, "c": {"quote": "text"}}.items():
        records.write(store, "run_1", records.RECIPE, name, result)
    left(store, [], "run_1")
    assert len(store.objects.keys("recipe")) == 3
    left(store, [], stays)
    assert store.objects.keys("recipe") == ["recipe/a"]


def test_corpora_that_share_a_shard_do_not_lose_it_to_each_other(store):
    documents = [{"title": "a", "text": "b"}]
    both = _, by_text = [save_corpus(store, documents, field) for field in ("title", "text")]
    age(store)
    assert left(store, both, by_text) == [by_text]
    assert list(read_texts(store, load_corpus(store, by_text))) == ["b"]


def test_a_damaged_corpus_does_not_lose_its_shards(store):
    corpus = save_corpus(store, [{"text": "a"}])
    shards = list(load_corpus(store, corpus).shards)
    (store.folder / key_of(corpus)).write_text("{}")
    age(store)
    assert left(store, shards, corpus) == shards


def test_files_that_are_not_the_stores_are_left_alone(store):
    store.objects.put("text/notes.txt", b"mine")
    age(store)
    left(store, [])
    assert store.objects.keys() == ["text/notes.txt"]


def test_a_catalog_sees_what_the_others_name_or_knows_that_it_cannot(store):
    publish(store, "ours", {"a"})
    publish(store, "theirs", {"b"})
    assert published(store, but="ours") == {"b"}
    store.objects.put("catalog/theirs", b'["b')
    assert published(store, but="ours") is None


def test_a_hold_that_comes_too_late_for_a_sweep_learns_of_it(store):
    all, outcome = texts(store, 1), []
    late = Thread(target=lambda: outcome.append(holds.hold(store, "run_1", all)))
    readings = iter([False, True])

    def named():
        if next(readings):
            late.start()
            late.join(0.2)
        return {"run_1"}

    age(store)
    sweep(store, named, DAY)
    late.join()
    assert outcome == [False]
