"""NES's groups of documents, each of which gets a model of its own."""

from collections import Counter

from taxoweave_enrichment.nee import merge_groups
from taxoweave_enrichment.operations.artifacts import load_terms, save_terms
from taxoweave_shared.contracts.enrichment.terms import Found, Groups, ListGroups, MergeTerms
from taxoweave_shared.errors import InvalidInput
from taxoweave_shared.platform.jobs.work import Work
from taxoweave_shared.platform.store.corpora import read_texts

MOST_GROUPS = 100


def groups(request: ListGroups, work: Work) -> Groups:
    documents: Counter[str] = Counter()
    for value in filter(
        None, map(str.strip, read_texts(work.store, work.corpus(request.corpus), request.field))
    ):
        documents[value] += 1
        if len(documents) > MOST_GROUPS:
            raise InvalidInput(
                f"the field {request.field!r} has more than {MOST_GROUPS} values, "
                "too many to train a model for each"
            )
    return Groups(documents=dict(documents.most_common()))


def merge(request: MergeTerms, work: Work) -> Found:
    found = {group: load_terms(ref, work) for group, ref in request.groups.items()}
    return save_terms(merge_groups(found)[: request.limit], work)
