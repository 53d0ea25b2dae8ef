"""Known terms in text, each with the concept that it means."""

from collections import defaultdict
from functools import lru_cache
from itertools import count, repeat

import numpy as np

from taxoweave_enrichment.linking.choice import confidences
from taxoweave_enrichment.linking.uses import Use, comparisons, found_in, given
from taxoweave_enrichment.operations.mentions import matcher_of
from taxoweave_shared.contracts import linking as api
from taxoweave_shared.errors import InvalidInput, TooLarge
from taxoweave_shared.jobs.work import Work
from taxoweave_shared.pagerank import link_graph
from taxoweave_shared.taxonomy import Taxonomy

_graph_of = lru_cache(maxsize=4)(link_graph)


def plan(request: api.PlanLinks, work: Work) -> api.Comparisons:
    taxonomy = work.taxonomy(request.taxonomy)
    numbers: defaultdict[str, int] = defaultdict(count().__next__)
    pairs = [
        (numbers[context], numbers[gloss])
        for text, uses in zip(request.texts, _uses(request, taxonomy), strict=True)
        for context, gloss in comparisons(text, uses, taxonomy)
    ]
    if len(numbers) > api.MOST_COMPARED:
        raise TooLarge("the terms have too many concepts to compare at once: send less text")
    return api.Comparisons(texts=list(numbers), pairs=pairs)


def choose(request: api.ChooseLinks, work: Work) -> api.Links:
    taxonomy = work.taxonomy(request.taxonomy)
    found = _uses(request, taxonomy)
    if request.cosines is not None and len(request.cosines) != _comparisons(found):
        raise InvalidInput("there must be one cosine for each pair that `plan-links` gave")
    cosines = repeat(0.0) if request.cosines is None else iter(request.cosines)
    graph = _graph_of(taxonomy)

    def links(text: str, uses: list[Use]) -> list[api.Link]:
        return [
            api.Link(
                start=use.start,
                end=use.end,
                text=text[use.start : use.end],
                concepts=[
                    api.LinkedConcept(
                        id=taxonomy[use.concepts[at]].id,
                        label=taxonomy[use.concepts[at]].label,
                        confidence=round(chances[at], 4),
                    )
                    for at in np.argsort(-chances, kind="stable")[: request.top]
                ],
            )
            for use, chances in zip(uses, confidences(uses, graph, cosines), strict=True)
        ]

    return api.Links(links=list(map(links, request.texts, found)))


def _uses(request: api.PlanLinks, taxonomy: Taxonomy) -> list[list[Use]]:
    matcher = matcher_of(taxonomy)
    if request.spans is None:
        found = [found_in(text, matcher) for text in request.texts]
    else:
        found = [
            [given(s.start, s.end, s.term or text[s.start : s.end], matcher) for s in spans]
            for text, spans in zip(request.texts, request.spans, strict=True)
        ]
    if _comparisons(found) > api.MOST_COMPARISONS:
        raise TooLarge("the terms have too many concepts to compare at once: send less text")
    return found


def _comparisons(found: list[list[Use]]) -> int:
    return 2 * sum(len(use.concepts) for uses in found for use in uses if len(use.concepts) > 1)
