"""Known terms in text, each with the concept that it means."""

from collections import defaultdict
from functools import lru_cache
from itertools import count, repeat

import numpy as np

from taxoweave_enrichment.linking.choice import confidences
from taxoweave_enrichment.linking.uses import Use, comparisons, found_in, given
from taxoweave_enrichment.operations.mentions import matcher_of
from taxoweave_shared.contracts.enrichment import linking
from taxoweave_shared.errors import InvalidInput, TooLarge
from taxoweave_shared.model.taxonomy import Taxonomy
from taxoweave_shared.numeric.pagerank import link_graph
from taxoweave_shared.platform.allowance import (
    MOST_SENSES,
    MOST_SENSES_OF_A_TERM,
    Allowance,
    at_most,
)
from taxoweave_shared.platform.jobs.work import Work

_graph_of = lru_cache(maxsize=4)(link_graph)


def plan(request: linking.PlanLinks, work: Work) -> linking.Comparisons:
    taxonomy = work.taxonomy(request.taxonomy)
    numbers: defaultdict[str, int] = defaultdict(count().__next__)
    pairs = [
        (numbers[context], numbers[gloss])
        for text, uses in zip(request.texts, _uses(request, taxonomy), strict=True)
        for context, gloss in comparisons(text, uses, taxonomy)
    ]
    if len(numbers) > linking.MOST_COMPARED:
        raise TooLarge("the terms have too many concepts to compare at once: send less text")
    return linking.Comparisons(texts=list(numbers), pairs=pairs)


def choose(request: linking.ChooseLinks, work: Work) -> linking.Links:
    taxonomy = work.taxonomy(request.taxonomy)
    found = _uses(request, taxonomy)
    if request.cosines is not None and len(request.cosines) != _comparisons(found):
        raise InvalidInput("there must be one cosine for each pair that `plan-links` gave")
    cosines = repeat(0.0) if request.cosines is None else iter(request.cosines)
    graph, allowance = _graph_of(taxonomy), Allowance()

    def links(text: str, uses: list[Use]) -> list[linking.Link]:
        return allowance.take(
            linking.Link(
                start=use.start,
                end=use.end,
                text=text[use.start : use.end],
                concepts=[
                    linking.LinkedConcept(
                        id=taxonomy[use.concepts[at]].id,
                        label=taxonomy[use.concepts[at]].label,
                        confidence=round(chances[at], 4),
                    )
                    for at in np.argsort(-chances, kind="stable")[: request.top]
                ],
            )
            for use, chances in zip(uses, confidences(uses, graph, cosines), strict=True)
        )

    return linking.Links(links=list(map(links, request.texts, found)))


def _uses(request: linking.PlanLinks, taxonomy: Taxonomy) -> list[list[Use]]:
    matcher, senses = matcher_of(taxonomy), 0

    def counted(use: Use) -> Use:
        nonlocal senses
        at_most(MOST_SENSES_OF_A_TERM, len(use.concepts), "senses of one term")
        at_most(MOST_SENSES, senses := senses + len(use.concepts), "senses")
        return use

    if request.spans is None:
        found = [list(map(counted, found_in(text, matcher))) for text in request.texts]
    else:
        found = [
            [
                counted(given(s.start, s.end, s.term or text[s.start : s.end], matcher))
                for s in spans
            ]
            for text, spans in zip(request.texts, request.spans, strict=True)
        ]
    if _comparisons(found) > linking.MOST_COMPARISONS:
        raise TooLarge("the terms have too many concepts to compare at once: send less text")
    return found


def _comparisons(found: list[list[Use]]) -> int:
    return 2 * sum(len(use.concepts) for uses in found for use in uses if len(use.concepts) > 1)
