"""The method from top to bottom: candidates, their features, and verdicts on the best."""

from collections.abc import Iterator

from taxoweave_alignment.fused import feedback, relations
from taxoweave_alignment.fused.candidates import CANDIDATES, Index
from taxoweave_alignment.fused.features import Features
from taxoweave_alignment.fused.known import Known
from taxoweave_alignment.fused.matrices import blocks
from taxoweave_alignment.fused.model import RELATIONS, Model, shipped
from taxoweave_alignment.fused.profiles import Profile
from taxoweave_alignment.fused.ranker import Ranker, Verdicts
from taxoweave_alignment.fused.signals import measure
from taxoweave_shared.model.suggestion import Evidence, Suggestion
from taxoweave_shared.platform.jobs.work import Progress, unwatched


def align(
    source: Profile,
    index: Index,
    top: int,
    known: Known | None = None,
    model: Model | None = None,
    progress: Progress = unwatched,
) -> list[Suggestion]:
    """The best targets for every source. Accepted ones come first, and rejected ones never."""
    known, target = known or Known(), index.target
    precedents = feedback.precedents(source, target, known)
    count = max(CANDIDATES, top + known.most_for_a_source)
    candidates = index.candidates(source, count, feedback.hints(known, precedents))
    progress(0.3)
    features = Features(source, target, measure(source, target, candidates), known)
    progress(0.7)
    ranker = Ranker(model or shipped("meaning" in source.spaces), features, known, precedents)
    suggestions: list[Suggestion] = []
    for rows in blocks(len(source)):
        verdicts = ranker.judge(rows, top)
        for row, at in enumerate(range(rows.start, rows.stop)):
            offered = _suggestions(source, at, target, verdicts, row, known)
            suggestions += list(offered)[: max(top, len(known.accepted.get(at, ())))]
        progress(0.7 + 0.3 * rows.stop / len(source))
    return suggestions


def _suggestions(
    source: Profile, at: int, target: Profile, verdicts: Verdicts, row: int, known: Known
) -> Iterator[Suggestion]:
    concept, settled = source.taxonomy[at], known.accepted.get(at)
    others: list[int] = verdicts.targets[row].tolist()
    to_first = None
    for column, other in enumerate(others):
        if other in known.rejected.get(at, ()):
            return
        cell = row, column
        label = target.taxonomy[other].label
        guess = RELATIONS[verdicts.relations[cell]]
        relation = relations.by_labels(guess, concept.label, label, target.taxonomy.language)
        if to_first:
            relation = relations.by_hierarchy(relation, other, others[0], to_first, target.taxonomy)
        confidence, proposed = float(verdicts.confidence[cell]), bool(verdicts.proposed[cell])
        if settled is not None:
            relation, proposed = settled.get(other) or relation, other in settled
            confidence = confidence if settled else 0.0
        to_first = to_first or relation
        ours, theirs = verdicts.label_rows[cell].tolist()
        yield Suggestion(
            source_id=concept.id,
            source_label=concept.label,
            rank=column + 1,
            target_id=target.taxonomy[other].id,
            target_label=label,
            relation=relation,
            confidence=float(f"{confidence:.4g}"),
            proposed=proposed,
            evidence=Evidence(
                source.labels[ours], target.labels[theirs], verdicts.shares[row][column]
            ),
        )
