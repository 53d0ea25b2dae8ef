"""Who owns what. An object stays while the catalog names it or a living owner has a hold on it.

A hold is the empty key `hold/<owner>/<name>`. The name is that of an artifact, a recipe or a job.

| Owner | Lives |
|---|---|
| A run | Until it is deleted |
| An artifact | As long as it stays. A taxonomy owns its encoded labels |
| `KEPT` | For ever |
| `RECENT` | For each hold, until it expires |
| A job outside a run, or a task of a route | Until it expires, or one of its inputs is gone |
"""

from collections.abc import Collection, Iterable
from contextlib import suppress
from functools import lru_cache

from taxoweave_shared.errors import Missing
from taxoweave_shared.platform.store.artifacts import RECENT, Store, is_id
from taxoweave_shared.platform.store.corpora import load_corpus

KEPT = "kept"
"""The owner of what was uploaded straight to a service, or what a user has asked to keep."""


def hold(store: Store, owner: str, artifacts: Collection[str]) -> bool:
    """Keep artifacts for an owner. False if one of them is gone already."""
    store.reserve(owner, artifacts)
    return _taken_over(store, artifacts)


def keep(store: Store, artifact: str) -> bool:
    """Keep an artifact until `KEPT` releases it. False if it is gone already."""
    # With content, because only then does a write wait for the disk.
    store.objects.put(f"hold/{KEPT}/{artifact}", b"\n")
    return survive(store, [artifact])


def survive(store: Store, artifacts: Collection[str]) -> bool:
    """Whether artifacts that the catalog now names have outlasted any sweep that did not know."""
    if artifacts:
        store.objects.wait_for_sweeps()
    return _taken_over(store, artifacts)


def depend(store: Store, owner: str, inputs: Collection[str]) -> None:
    """Record what an owner that expires has read, so that deleting any of it ends the owner too."""
    for artifact in inputs:
        store.objects.put(f"input/{owner}/{artifact}")
    store.objects.wait_for_sweeps()


def release(store: Store, owner: str, names: Iterable[str] | None = None) -> None:
    """Give up some holds of an owner, or all. The next sweep frees what nobody else has."""
    for name in held(store, owner) if names is None else names:
        store.objects.delete(f"hold/{owner}/{name}")


def held(store: Store, owner: str) -> set[str]:
    return {key.rpartition("/")[2] for key in store.objects.keys(f"hold/{owner}")}


def shards_of(store: Store, artifacts: Iterable[str]) -> set[str]:
    """The shards of the corpora among these. Raises `Damaged` if a corpus cannot say."""
    shards: set[str] = set()
    for artifact in artifacts:
        with suppress(Missing):
            shards.update(_shards(store, artifact) if is_id("corpus", artifact) else ())
    return shards


def _taken_over(store: Store, artifacts: Collection[str]) -> bool:
    """What has got an owner goes when that owner does, and not only when it would have expired."""
    parts = {*artifacts, *shards_of(store, artifacts)}
    release(store, RECENT, parts)
    return all(map(store.exists, parts))


@lru_cache(maxsize=4096)
def _shards(store: Store, corpus: str) -> tuple[str, ...]:
    return load_corpus(store, corpus).shards
