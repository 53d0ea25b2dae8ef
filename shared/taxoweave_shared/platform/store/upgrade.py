"""The store's format, and bringing an earlier release's store up to it."""

import re

import msgspec

from taxoweave_shared.errors import Conflict
from taxoweave_shared.platform.store import records
from taxoweave_shared.platform.store.artifacts import RECENT, UPLOADED, Store, ids_in, kind_of
from taxoweave_shared.platform.store.holds import KEPT
from taxoweave_shared.platform.store.sweep import Inventory

FORMAT = 2
"""Raised when a release writes to the store what the one before would misread."""
FIRST_CATALOG = "first"
"""The identity of a catalog that holds data from the time of format 1."""
# A write that was cut short left a file whose name ends in a number sign and a number.
_LEFT_OVER = re.compile(r"trash/.*|.*/\w+#\d+")


def claim(store: Store) -> None:
    """Bring the store to this release's format, or refuse it untouched if it has a newer one."""
    formats = [int(key.removeprefix("format/")) for key in store.objects.keys("format")]
    if max(formats, default=0) > FORMAT:
        raise Conflict("the artifact store is from a newer release of Taxoweave: upgrade")
    if 1 in formats:
        _give_owners(store)
    if FORMAT not in formats:
        store.objects.put(f"format/{FORMAT}")
    if 1 in formats:
        store.objects.delete("format/1")


def _give_owners(store: Store) -> None:
    """Format 1 freed only what was in `trash/`, and kept all that was made outside a run."""
    objects, inventory = store.objects, Inventory(store)
    trash = {key.removeprefix("trash/") for key in objects.keys("trash")}
    kept = inventory.holds[KEPT].keys()
    uploads = {name for name in inventory.objects.values() if kind_of(name) in UPLOADED}
    runs = {owner for owner in inventory.holds if owner.startswith("run_")}
    # Until the store's own catalog comes and says what it names, all of this may be its.
    if unexplained := (uploads - kept - trash) | runs:
        objects.create(f"catalog/{FIRST_CATALOG}", msgspec.json.encode(sorted(unexplained)))
    for artifact in kept - (uploads - _derived_models(store)):
        objects.put(f"hold/{RECENT}/{artifact}")
        objects.delete(f"hold/{KEPT}/{artifact}")
    for key in objects.written():
        if _LEFT_OVER.fullmatch(key):
            objects.delete(key)


def _derived_models(store: Store) -> set[str]:
    """Those that a question has made of another model. A trained or uploaded one is not."""
    recipes = (key.partition("/")[2] for key in store.objects.keys(records.RECIPE))
    results = (records.read(store, records.RECIPE, name) or {} for name in recipes)
    return ids_in([result.get("model") for result in results])
