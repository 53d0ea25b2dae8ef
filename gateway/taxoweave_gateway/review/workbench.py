"""A finished run under review: its worklist joined to its log of votes."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated

from fastapi import Depends

from taxoweave_gateway.access.schemas import Role, User
from taxoweave_gateway.gateway import CurrentGateway, Gateway
from taxoweave_gateway.review.rules.tally import Tally
from taxoweave_gateway.review.rules.verdicts import contradicted
from taxoweave_gateway.review.rules.votes import Vote
from taxoweave_gateway.review.rules.worklist import Worklist
from taxoweave_gateway.runs.results import result_of
from taxoweave_gateway.runs.schemas import Run
from taxoweave_shared.errors import Conflict, Forbidden, InvalidInput
from taxoweave_shared.model.mapping import Mapping
from taxoweave_shared.model.suggestion import Suggestion, Term
from taxoweave_shared.model.taxonomy import Level
from taxoweave_shared.platform.store.artifacts import Store
from taxoweave_shared.platform.store.taxonomies import load_taxonomy


@dataclass(frozen=True)
class Review:
    id: str
    run: Run
    source: str | None
    """The taxonomies' ids. There is no source if the run is about new terms."""
    target: str
    worklist: Worklist
    tally: Tally
    """As it was when the request came."""
    gateway: Gateway

    def cast(self, votes: Sequence[Vote]) -> list[Vote]:
        """Check votes against the run, and record them as one step."""
        votes = [self.worklist.completed(vote) for vote in votes]
        if source := contradicted(votes, is_term=not self.source):
            raise InvalidInput(f"the votes on {source!r} contradict each other")
        if not self.tally.log:
            self.gateway.reviews.begin(self.id, self.target, of_terms=not self.source)
        return self.gateway.reviews.append(self.id, votes)

    def given(self) -> list[Mapping]:
        """The known mappings that the review's first run was started with."""
        return self.gateway.work.mappings(self.gateway.runs.get(self.id).request.get("known", []))


def open_review(id: str, gateway: CurrentGateway) -> Review:
    run = gateway.runs.get(id)
    result = result_of(run)
    if not (artifact := result.suggestions or result.terms):
        raise Conflict(f"a {run.kind} has nothing to review")
    source, target = run.request.get("source"), str(run.target)
    terms, level = run.request.get("terms"), run.request.get("source_level")
    worklist = _worklist(gateway.work.store, artifact, source, terms, target, level)
    review = gateway.reviews.of(run.id)
    return Review(review, run, source, target, worklist, gateway.reviews.tally(review), gateway)


CurrentReview = Annotated[Review, Depends(open_review)]


def acting_as(user: User, name: str | None) -> str:
    """The name to record. Without keys everyone is an admin, and names are taken on trust."""
    if name not in (None, user.name) and user.role is not Role.ADMIN:
        raise Forbidden(f"only an admin may act for another, and you are {user.name}")
    return name or user.name


@lru_cache(maxsize=8)
def _worklist(
    store: Store,
    artifact: str,
    source: str | None,
    terms: str | None,
    target: str,
    level: Level | None,
) -> Worklist:
    offered = load_taxonomy(store, target)
    if not (given := source or terms):
        return Worklist.of_terms(store.get_json("terms", artifact, list[Term]), offered)
    suggestions = store.get_json("suggestions", artifact, list[Suggestion])
    return Worklist.of_suggestions(
        suggestions, load_taxonomy(store, given), offered, not source, level
    )
