"""Carrying out a service's job, unless the store has its result already."""

import asyncio
from collections.abc import Awaitable, Callable

from taxoweave_shared.errors import Conflict
from taxoweave_shared.platform.jobs.workers import Json
from taxoweave_shared.platform.store.artifacts import Store, ids_in
from taxoweave_shared.platform.store.holds import hold


async def find_or_make(
    store: Store, recipe: Json, owner: str, make: Callable[[], Awaitable[Json]]
) -> Json:
    """A recipe's result, with its artifacts held for an owner.

    What a result has under `draft` is held too, but the rest of the result stands without it.
    """

    def held(result: Json) -> bool:
        hold(store, owner, ids_in(result.get("draft")))
        return hold(store, owner, ids_in(result | {"draft": None}))

    def find() -> Json | None:
        result: Json | None = store.recall(recipe)
        if result is not None and held(result):
            return result
        store.forget(recipe)
        return None

    def keep(result: Json) -> Json:
        if not held(result):
            raise Conflict("the result was deleted while it was being made: run it again")
        store.record(recipe, result)
        return result

    return await asyncio.to_thread(find) or await asyncio.to_thread(keep, await make())
