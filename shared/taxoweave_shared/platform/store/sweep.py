"""Finds what no owner needs any more, and deletes it. `holds.py` says who the owners are."""

import time
from collections import defaultdict
from collections.abc import Callable, Set
from functools import lru_cache

import msgspec

from taxoweave_shared.errors import Damaged
from taxoweave_shared.platform.store import records
from taxoweave_shared.platform.store.artifacts import RECENT, Store, is_id, kind_of
from taxoweave_shared.platform.store.holds import KEPT, shards_of

ROUND_SECONDS = 300
"""Each process keeps house at least this often, and then renews its unfinished jobs' holds."""
_SILENCE_SECONDS = 3 * ROUND_SECONDS
"""An unfinished job that has not been renewed for this long has lost its process."""

Named = Callable[[], Set[str] | None]
"""Reads the ids of the artifacts and runs that catalogs name. None if that cannot be known."""


class Inventory:
    """One listing of a store."""

    def __init__(self, store: Store) -> None:
        self._store, self._written = store, store.objects.written()
        self.objects: dict[str, str] = {}
        """The name under which each artifact's or record's key is held."""
        self.holds: dict[str, dict[str, float]] = defaultdict(dict)
        """When each owner last held each name."""
        self._inputs: dict[str, set[str]] = defaultdict(set)
        for key, when in self._written.items():
            match key.split("/"):
                case ["hold", owner, name]:
                    self.holds[owner][name] = when
                case ["input", owner, name]:
                    self._inputs[owner].add(name)
                case [folder, name] if folder in records.FOLDERS or is_id(folder, name):
                    self.objects[key] = name

    def garbage(self, named: Set[str], expiry: float) -> list[str]:
        """The keys that may go, from the last to delete to the first.

        If a job lost the record of its inputs first, a sweep that is cut short would revive it.
        """
        live = self.needed(named, expiry)
        keys = (key for key in self._written if key not in live and self._is_ours(key))
        return sorted(keys, key=lambda key: (not key.startswith("input/"), key in self.objects))

    def needed(self, named: Set[str], expiry: float | None) -> set[str]:
        """The keys that must stay. Without an `expiry`, leave out all that expires."""
        owners = {KEPT} | {owner for owner in self.holds if owner in named}
        live = set(named).union(*(self.holds[owner] for owner in owners))
        recent, waiting = set(), {owner: {owner} for owner in self.holds if kind_of(owner)}
        if expiry is not None:
            recent = {name for name, at in self.holds[RECENT].items() if _age(at) < expiry} - named
            waiting |= self._unexpired(expiry, live | recent)
        live |= recent.union(*(self._inputs[owner] for owner in waiting if self._is_busy(owner)))
        while ready := [owner for owner, inputs in waiting.items() if inputs <= live]:
            for owner in ready:
                del waiting[owner]
                owners.add(owner)
                live.update(self.holds[owner])
        live |= self._shards(live)
        return {
            *(key for key, name in self.objects.items() if name in live or self._serves(key, live)),
            *(f"hold/{owner}/{name}" for owner in owners for name in self.holds[owner]),
            *(f"input/{owner}/{name}" for owner in owners for name in self._inputs[owner]),
            *(f"hold/{RECENT}/{name}" for name in recent),
        }

    def _unexpired(self, expiry: float, live: Set[str]) -> dict[str, set[str]]:
        """The jobs and tasks that have time left, or made the input of one that has, by inputs."""
        last = {
            owner: max(names.values())
            for owner, names in self.holds.items()
            if names and not (owner in (KEPT, RECENT) or owner.startswith("run_") or kind_of(owner))
        }
        found, wanted = {}, set[str]()
        for owner in sorted(last, key=last.__getitem__, reverse=True):
            made = self.holds[owner].keys()
            if _age(last[owner]) < expiry or self._is_busy(owner) or not wanted.isdisjoint(made):
                found[owner] = self._inputs[owner]
                wanted = (wanted - made) | (self._inputs[owner] - live)
        return found

    def _is_busy(self, owner: str) -> bool:
        return any(
            f"{records.ORDER}/{name}" in self.objects
            and f"{records.OUTCOME}/{name}" not in self.objects
            and _age(at) < _SILENCE_SECONDS
            for name, at in self.holds[owner].items()
        )

    def _shards(self, live: Set[str]) -> set[str]:
        try:
            return shards_of(self._store, live)
        except Damaged:
            # Until that corpus is mended or deleted, any shard may be one of its own.
            return {name for name in self.objects.values() if is_id("shard", name)}

    def _serves(self, key: str, live: Set[str]) -> bool:
        """A recipe that nobody holds is still of use while all that it made stays."""
        if not key.startswith(f"{records.RECIPE}/"):
            return False
        made = _made_by(self._store, self.objects[key], self._written[key])
        return bool(made) and made <= live

    def _is_ours(self, key: str) -> bool:
        return key in self.objects or (key.startswith(("hold/", "input/")) and key.count("/") == 2)


def sweep(store: Store, named: Named, expiry: float) -> None:
    """Delete all that has no owner, or whose time is up."""

    def garbage() -> list[str]:
        # In this order: a run is in the catalog before anything is held for it.
        inventory, names = Inventory(store), named()
        return [] if names is None else inventory.garbage(names, expiry)

    # Writers wait during a sweep, so none begins unless there is something to delete.
    left = garbage()
    while left:
        with store.objects.sweeping() as deadline:
            left = garbage()
            found = len(left)
            while left and time.time() < deadline:
                store.objects.delete(left.pop())
        if len(left) == found:
            return


def publish(store: Store, catalog: str, named: Set[str]) -> None:
    """Leave in the store what a catalog names, so that no other catalog takes it for garbage.

    That would happen when a program is started with the store's address but not the database's.
    """
    key, content = f"catalog/{catalog}", msgspec.json.encode(sorted(named))
    if store.objects.get(key) != content:
        store.objects.put(key, content)


def published(store: Store, but: str) -> set[str] | None:
    """What all catalogs but one have published. None if a list cannot be read."""
    lists = (store.objects.get(k) for k in store.objects.keys("catalog") if k != f"catalog/{but}")
    try:
        return set().union(*(msgspec.json.decode(each or b"", type=set[str]) for each in lists))
    except msgspec.DecodeError:
        return None


@lru_cache(maxsize=1 << 14)
def _made_by(store: Store, recipe: str, written: float) -> Set[str]:
    return records.needed_by(records.read(store, records.RECIPE, recipe) or {})


def _age(when: float) -> float:
    return time.time() - when
