"""Known terms in text."""

from functools import cache, lru_cache

from taxoweave_shared.contracts.enrichment.terms import (
    FindMentions,
    Mention,
    MentionedConcept,
    Mentions,
)
from taxoweave_shared.model.labels import Matcher
from taxoweave_shared.platform.allowance import Allowance
from taxoweave_shared.platform.jobs.work import Work

matcher_of = lru_cache(maxsize=4)(Matcher)


def find(request: FindMentions, work: Work) -> Mentions:
    taxonomy = work.taxonomy(request.taxonomy)
    matcher, allowance = matcher_of(taxonomy), Allowance()

    @cache
    def named(concepts: tuple[int, ...]) -> list[MentionedConcept]:
        return [MentionedConcept(id=taxonomy[at].id, label=taxonomy[at].label) for at in concepts]

    def mentions(text: str) -> list[Mention]:
        return allowance.take(
            Mention(
                start=match.start,
                end=match.end,
                text=text[match.start : match.end],
                concepts=named(match.concepts),
            )
            for match in matcher.find(text, request.nested)
        )

    return Mentions(mentions=list(map(mentions, request.texts)))
