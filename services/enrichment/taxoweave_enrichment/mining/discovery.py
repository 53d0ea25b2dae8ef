"""The findings of a counted corpus: candidates with their spelling and evidence."""

import math
from collections.abc import Iterable

import numpy as np
from msgspec import Struct

from taxoweave_enrichment.mining.candidates import candidates
from taxoweave_enrichment.mining.counts import Counts
from taxoweave_enrichment.mining.evidence import Evidence
from taxoweave_enrichment.mining.meanings import Contexts
from taxoweave_enrichment.mining.phrases import Phrases
from taxoweave_enrichment.mining.siblings import siblings
from taxoweave_enrichment.mining.survey import Survey
from taxoweave_enrichment.mining.text import Text
from taxoweave_enrichment.mining.variants import abbreviates
from taxoweave_enrichment.mining.vocabulary import Vocabulary
from taxoweave_enrichment.trends import Calendar
from taxoweave_shared.model.suggestion import Meaning, Trend
from taxoweave_shared.model.taxonomy import Concept, Label, Taxonomy

_VARIANTS = 10


class Finding(Struct, frozen=True):
    term: str
    count: int
    odds: float
    """The log-odds that it is a term."""
    support: float
    long_form: str = ""
    variants: tuple[str, ...] = ()
    examples: tuple[str, ...] = ()
    trend: Trend | None = None
    meanings: tuple[Meaning, ...] = ()
    siblings: dict[str, float] = {}
    """For a name, the ids of the concepts that it is listed with, and their weights."""
    score: float = 0

    @classmethod
    def given(cls, term: str, count: int) -> "Finding":
        """A term that was found elsewhere."""
        return cls(term, count, odds=0, support=math.log1p(count))


class Discovery(Struct, frozen=True):
    findings: list[Finding]
    examples: float = 0
    """How many of the taxonomy's labels the corpus has, to learn from."""
    undated: int = 0
    """How many documents have no date that could be read."""


def as_concepts(findings: Iterable[Finding]) -> Taxonomy:
    """A flat taxonomy to encode and rank. An acronym has its long form as a second label."""
    return Taxonomy(
        Concept(each.term, tuple(Label(text) for text in (each.term, each.long_form) if text))
        for each in findings
    )


def discover(
    shards: Iterable[Text],
    survey: Survey,
    counts: Counts,
    taxonomy: Taxonomy,
    exclude: Iterable[str],
    most: int,
) -> Discovery:
    """Return the `most` best terms that `taxonomy` lacks, apart from those in `exclude`.

    `survey` and `counts` are those of the corpus whose `shards` give the examples and trends.
    """
    phrases = Phrases(survey, counts, Vocabulary(taxonomy, survey.language))
    found = candidates(phrases, exclude, most)
    if not found:
        return Discovery([])
    sizes = [len(candidate.forms) for candidate in found]
    forms = np.concatenate([candidate.forms for candidate in found])
    contexts = Contexts(survey.context_words, len(survey.fresh))
    evidence = Evidence(survey.phrases[forms], np.repeat(np.arange(len(found)), sizes), contexts)
    for reading in survey.readings(shards):
        evidence.add(reading)
    meanings = contexts.meanings(shards)
    calendar = Calendar(evidence.documents)
    dated = evidence.dated[:, calendar.days]
    listed = list(siblings(phrases, [candidate.forms[0] for candidate in found]))

    findings = []
    for at, (candidate, end) in enumerate(zip(found, np.cumsum(sizes), strict=True)):
        term, *others = map(evidence.spelling, range(end - sizes[at], end))
        qualified = (survey.spellings[phrase] for phrase in candidate.qualified)
        findings.append(
            Finding(
                term,
                int(phrases.mentions[candidate.forms].sum()),
                candidate.log_odds,
                candidate.support,
                next((other for other in others if abbreviates(term, other)), ""),
                (*others, *qualified)[:_VARIANTS],
                evidence.examples(at),
                calendar.trend(dated[[at]].toarray()[0]),
                meanings.get(at, ()),
                {taxonomy[concept].id: round(weight, 4) for concept, weight in listed[at].items()},
            )
        )
    return Discovery(findings, float(phrases.positives.sum()), evidence.documents[0])
