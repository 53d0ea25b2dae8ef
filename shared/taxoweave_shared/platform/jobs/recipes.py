"""Carrying out a service's job, unless the store has its result already."""

import asyncio
from collections.abc import Awaitable, Callable

from taxoweave_shared.errors import Conflict
from taxoweave_shared.platform.jobs.workers import WRITTEN, Json
from taxoweave_shared.platform.store import records
from taxoweave_shared.platform.store.artifacts import Store, ids_in
from taxoweave_shared.platform.store.holds import hold
from taxoweave_shared.platform.store.records import RECIPE


async def find_or_make(
    store: Store, recipe: Json, owner: str, make: Callable[[], Awaitable[Json]]
) -> Json:
    """A recipe's result, with its artifacts held for an owner.

    A result whose artifacts are gone or damaged is made again.
    """
    name = records.name_of(recipe)

    def held(result: Json) -> bool:
        hold(store, owner, ids_in(result.get("draft")))
        return hold(store, owner, records.needed_by(result))

    def find() -> Json | None:
        result = records.read(store, RECIPE, name)
        if result and held(result) and all(map(store.is_sound, records.needed_by(result))):
            store.reserve(owner, [name])
            return result
        store.objects.delete(f"{RECIPE}/{name}")
        return None

    def keep(result: Json) -> Json:
        # One artifact may name another that the result does not, as a survey does its texts.
        besides = set(result.pop(WRITTEN)) - ids_in(result)
        if not held(result := result | {WRITTEN: sorted(besides)}):
            raise Conflict("the result was deleted while it was being made: run it again")
        records.write(store, owner, RECIPE, name, result)
        return result

    result = await asyncio.to_thread(find) or await asyncio.to_thread(keep, await make())
    return {field: value for field, value in result.items() if field != WRITTEN}
