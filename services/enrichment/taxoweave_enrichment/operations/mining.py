"""From counted phrases to terms with their places."""

from collections.abc import Iterable

from taxoweave_enrichment import focus
from taxoweave_enrichment.mining import selection
from taxoweave_enrichment.mining.discovery import Discovery, Finding, as_concepts, discover
from taxoweave_enrichment.mining.report import report
from taxoweave_enrichment.operations.artifacts import save_terms
from taxoweave_enrichment.operations.counting import counts_of, survey_of
from taxoweave_shared.contracts.enrichment.mining import Describe, Findings, Mine, Select
from taxoweave_shared.contracts.enrichment.terms import Found
from taxoweave_shared.contracts.values import PREVIEW, VectorsRef
from taxoweave_shared.errors import InvalidInput
from taxoweave_shared.model.taxonomy import Taxonomy
from taxoweave_shared.numeric.ngrams import spelling_vectors
from taxoweave_shared.numeric.vectors import VectorTable
from taxoweave_shared.platform.jobs.work import Work
from taxoweave_shared.platform.store.taxonomies import save_taxonomy

_FEW_EXAMPLES = 10


def mine(request: Mine, work: Work) -> Findings:
    taxonomy = work.taxonomy(request.taxonomy)
    survey, texts = survey_of(request, request.survey, work)
    counts = counts_of(survey, texts, request.counts, work)
    found = discover(texts, survey, counts, taxonomy, request.exclude, request.most)
    notes = []
    field = work.corpus(request.corpus).dated_by
    if found.findings and field and not found.findings[0].trend:
        notes.append(f"There are no trends: {field!r} has no two different dates like 2025-03-31.")
    elif field and found.undated:
        notes.append(
            f"Trends leave out the documents whose {field!r} is no date like 2025-03-31: "
            f"{found.undated:,}."
        )
    if found.findings and found.examples < _FEW_EXAMPLES:
        notes.append(
            "Few of the taxonomy's labels occur in the corpus, so there was little to learn from. "
            "Expect more terms of the wrong kind."
        )
    return _save(found, work, notes)


def select(request: Select, work: Work) -> Findings:
    taxonomy, found = work.taxonomy(request.taxonomy), _load(request.findings, work)
    terms, labels = _vectors(request, found.findings, taxonomy, work)
    vectors = terms.of(finding.term for finding in found.findings)
    concepts = labels.of(concept.label for concept in taxonomy)
    log_scores = selection.log_scores(found, (vectors, concepts) if request.vectors else None)
    if request.word:
        word = _table(request.vectors.word if request.vectors else None, [request.word], work)
        log_scores += focus.near_word(vectors, word.of([request.word])[0])
    if request.branch:
        log_scores += focus.in_branch(vectors, concepts, focus.branch(taxonomy, request.branch))
    best = selection.best(found.findings, log_scores, request.limit)
    return _save(Discovery(best, found.examples), work, [])


def describe(request: Describe, work: Work) -> Found:
    taxonomy, findings = work.taxonomy(request.taxonomy), _load(request.findings, work).findings
    terms, labels = _vectors(request, findings, taxonomy, work)
    within = focus.branch(taxonomy, request.branch) if request.branch else None
    ranking = work.suggestions(request.ranking)
    return save_terms(report(findings, terms, taxonomy, labels, ranking, within), work)


def _vectors(
    request: Select | Describe, findings: list[Finding], taxonomy: Taxonomy, work: Work
) -> tuple[VectorTable, VectorTable]:
    given = request.vectors
    labels = (label.text for concept in taxonomy for label in concept.labels)
    return (
        _table(given.terms if given else None, (finding.term for finding in findings), work),
        _table(given.taxonomy if given else None, labels, work),
    )


def _table(ref: VectorsRef | None, texts: Iterable[str], work: Work) -> VectorTable:
    return spelling_vectors(texts) if ref is None else work.vectors(ref)


def _save(found: Discovery, work: Work, notes: list[str]) -> Findings:
    return Findings(
        findings=work.store.put_json("findings", found),
        terms=save_taxonomy(work.store, as_concepts(found.findings)) if found.findings else None,
        preview=[finding.term for finding in found.findings[:PREVIEW]],
        notes=notes,
    )


def _load(ref: str | dict[str, int], work: Work) -> Discovery:
    if not isinstance(ref, str):
        return Discovery([Finding.given(term, count) for term, count in ref.items()])
    found = work.store.get_json("findings", ref, Discovery)
    if not found.findings:
        raise InvalidInput("there are no findings")
    return found
