"""Ranking again with a review's decisions, in place: no run is made, and one ranking is kept."""

import asyncio

from taxoweave_gateway.alignment.flows.methods import align
from taxoweave_gateway.alignment.schemas.alignments import AlignmentRequest
from taxoweave_gateway.gateway import Gateway
from taxoweave_gateway.review.rankings import Learnt
from taxoweave_gateway.review.workbench import Review, open_review
from taxoweave_gateway.runs.results import suggestions_id
from taxoweave_shared.platform.http.service import new_id
from taxoweave_shared.platform.store import holds


async def learn(review: Review) -> Review:
    """Return the review once its suggestions follow all the votes that it has now."""
    gateway, run, wanted = review.gateway, review.run.id, len(review.tally.log)
    while review.heard < wanted and review.unheard:
        await gateway.learning.shared(run, lambda: _refresh(run, gateway))
        review = await asyncio.to_thread(open_review, run, gateway)
    return review


async def _refresh(run: str, gateway: Gateway) -> None:
    store, task = gateway.work.store, new_id("task", None, run)
    review = await asyncio.to_thread(open_review, run, gateway)
    known = await asyncio.to_thread(lambda: store.put_json("mappings", review.known()))
    before = review.learnt or Learnt(0, review.run.request["known"], suggestions_id(review.run))
    try:
        suggestions = before.suggestions
        if known != before.known:
            request = AlignmentRequest.stored(review.run.request | {"known": known})
            suggestions = str((await align(gateway.flow(task), request)).suggestions)
        learnt = Learnt(len(review.tally.log), known, suggestions)
        await asyncio.to_thread(gateway.rankings.put, run, learnt)
        await asyncio.to_thread(holds.survive, store, [known, suggestions])
    finally:
        await asyncio.to_thread(holds.release, store, task)
        await asyncio.to_thread(gateway.cleaner.free, [known])
