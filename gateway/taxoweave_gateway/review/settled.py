"""The terms that earlier reviews have settled, which a new run should not find again."""

from collections.abc import Iterator

from taxoweave_gateway.gateway import Gateway
from taxoweave_gateway.library.additions import read_applied
from taxoweave_gateway.library.versions import Version
from taxoweave_gateway.review.rules.verdicts import SourceStatus
from taxoweave_gateway.runs.results import result_of


def settled_terms(version: Version, gateway: Gateway) -> list[str]:
    """Those that were rejected on any version or namesake, or that are here in other words."""
    entries, taxonomy = gateway.entries, gateway.work.taxonomy(version.artifact)
    # A download may come back under any name, but its concepts still have their ids.
    elsewhere = (
        each
        for each in read_applied(entries.all_applied())
        if each.addition.concept_id in taxonomy.position
    )
    applied = (*read_applied(entries.applied(version)), *elsewhere)
    added = {each.addition.term for each in applied if each.is_in(taxonomy)}
    reviews = gateway.reviews.of_terms(entries.namesakes(version))
    return sorted(added.union(*(_rejected(review, gateway) for review in reviews)))


def _rejected(review: str, gateway: Gateway) -> Iterator[str]:
    if result_of(run := gateway.runs.get(review)).findings:
        return
    placed = run.request.get("terms")
    labels = {term.id: term.label for term in gateway.work.taxonomy(placed)} if placed else {}
    for source, judgement in gateway.reviews.tally(review).judgements.items():
        if judgement.status is SourceStatus.REJECTED:
            yield labels.get(source, source)
