"""Who uses which artifact, so that deleting something frees only what nothing else needs.

There are no locks. A user writes its hold and then looks for a sweep; a sweep writes its mark and
then reads the holds. So either the sweep sees the hold, or the user waits and sees what is left.
"""

import time
from collections.abc import Callable, Collection, Iterable
from uuid import uuid4

from taxoweave_shared.platform.store.artifacts import Store, is_id
from taxoweave_shared.platform.store.corpora import load_corpus

KEPT = "kept"
"""The owner of what was uploaded to a service, or made by one, outside any run."""
_SWEEP_SECONDS = 60


def hold(store: Store, owner: str, artifacts: Collection[str]) -> bool:
    """Keep artifacts for an owner. False if one of them is gone already."""
    for artifact in artifacts:
        store.objects.put(f"hold/{owner}/{artifact}")
    return survive(store, artifacts)


def survive(store: Store, artifacts: Collection[str]) -> bool:
    """Whether artifacts that are now in use have outlasted any sweep that did not know."""
    while artifacts and any(_deadline(mark) > time.time() for mark in store.objects.keys("sweep")):
        time.sleep(0.05)
    return all(map(store.exists, artifacts)) and all(map(store.exists, _shards(store, artifacts)))


def release(store: Store, owner: str, artifacts: Iterable[str] | None = None) -> None:
    """Give up some holds of an owner, or all. The next sweep frees what nobody else has."""
    for artifact in held(store, owner) if artifacts is None else artifacts:
        discard(store, artifact)
        store.objects.delete(f"hold/{owner}/{artifact}")


def drop(store: Store, owner: str) -> None:
    """Give up an owner's holds on what is not its own to discard."""
    for key in store.objects.keys(f"hold/{owner}"):
        store.objects.delete(key)


def discard(store: Store, artifact: str) -> None:
    """Offer an artifact to the sweeps. They never touch one that was not offered."""
    for part in (*_shards(store, [artifact]), artifact):
        store.objects.put(f"trash/{part}")


def held(store: Store, owner: str) -> set[str]:
    return _names(store, f"hold/{owner}")


def owners(store: Store) -> set[str]:
    return {key.split("/")[1] for key in store.objects.keys("hold")}


def sweep(store: Store, in_use: Callable[[], set[str]]) -> None:
    """Delete the discarded artifacts that are neither held nor `in_use`."""
    # The deadline lets others carry on if this process dies, and it stops well short of it.
    mark = f"sweep/{int(time.time()) + _SWEEP_SECONDS}-{uuid4().hex}"
    store.objects.put(mark)
    try:
        live = _names(store, "hold") | in_use()
        for artifact in _names(store, "trash") - live - _shards(store, live):
            if time.time() < _deadline(mark) - _SWEEP_SECONDS / 2:
                store.delete(artifact)
                store.objects.delete(f"trash/{artifact}")
    finally:
        store.objects.delete(mark)


def _names(store: Store, folder: str) -> set[str]:
    return {key.rpartition("/")[2] for key in store.objects.keys(folder)}


def _shards(store: Store, artifacts: Iterable[str]) -> set[str]:
    corpora = (each for each in artifacts if is_id("corpus", each) and store.exists(each))
    return {shard for corpus in corpora for shard in load_corpus(store, corpus).shards}


def _deadline(mark: str) -> int:
    return int(mark.removeprefix("sweep/").partition("-")[0])
