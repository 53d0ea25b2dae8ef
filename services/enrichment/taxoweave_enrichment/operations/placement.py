"""Parents for the terms that a user brings."""

from taxoweave_enrichment import placement
from taxoweave_shared.contracts.enrichment.terms import PlaceTerms
from taxoweave_shared.contracts.values import Suggested
from taxoweave_shared.platform.jobs.work import Work


def place(request: PlaceTerms, work: Work) -> Suggested:
    terms, taxonomy = work.taxonomy(request.terms), work.taxonomy(request.taxonomy)
    ranking = work.suggestions(request.ranking)
    return work.suggest(placement.place(terms, taxonomy, ranking, request.top))
