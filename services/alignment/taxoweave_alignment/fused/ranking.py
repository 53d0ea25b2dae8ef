"""The method from top to bottom: candidates, their features, and predictions for the best."""

from collections.abc import Iterator

from taxoweave_alignment.fused import feedback, relations
from taxoweave_alignment.fused.candidates import Index
from taxoweave_alignment.fused.features import Features
from taxoweave_alignment.fused.known import Known
from taxoweave_alignment.fused.matrices import blocks
from taxoweave_alignment.fused.model import RELATIONS, Model, shipped
from taxoweave_alignment.fused.parameters import DEFAULT_PARAMETERS
from taxoweave_alignment.fused.profiles import Profile
from taxoweave_alignment.fused.ranker import Predictions, Ranker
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
    """Return the best targets for every source. Accepted ones come first, and rejected ones never.

    Args:
        source: The concepts to map, profiled against `index.target`.
        index: The target.
        top: How many suggestions each source gets.
        known: A reviewer's decisions, on which the ranker is fine-tuned.
        model: Weights to use in place of the shipped ones.
        progress: Is told the share of the work that is done.

    >>> from taxoweave_shared.model.taxonomy import Concept, Label, Taxonomy
    >>> def flat(*labels):
    ...     return Taxonomy(Concept(label, (Label(label),)) for label in labels)
    >>> index = Index(Profile(flat("cooks", "bus drivers", "pilots"), vectors=None))
    >>> source = Profile(flat("Driver of a bus"), vectors=None, against=index.target)
    >>> [each.target_label for each in align(source, index, top=1)]
    ['bus drivers']
    """
    known, target = known or Known(), index.target
    precedents = feedback.precedents(source, target, known)
    count = max(DEFAULT_PARAMETERS.candidates, top + known.most_for_a_source)
    candidates = index.candidates(source, count, feedback.hints(known, precedents))
    progress(0.3)
    features = Features(source, target, measure(source, target, candidates), known)
    progress(0.7)
    ranker = Ranker(model or shipped("meaning" in source.spaces), features, known, precedents)
    suggestions: list[Suggestion] = []
    for rows in blocks(len(source)):
        predictions = ranker.predict(rows, top)
        for row, at in enumerate(range(rows.start, rows.stop)):
            offered = _suggestions(source, at, target, predictions, row, known)
            suggestions += list(offered)[: max(top, len(known.accepted.get(at, ())))]
        progress(0.7 + 0.3 * rows.stop / len(source))
    return suggestions


def _suggestions(
    source: Profile, at: int, target: Profile, predictions: Predictions, row: int, known: Known
) -> Iterator[Suggestion]:
    concept, settled = source.taxonomy[at], known.accepted.get(at)
    others: list[int] = predictions.targets[row].tolist()
    to_first = None
    for column, other in enumerate(others):
        if other in known.rejected.get(at, ()):
            return
        cell = row, column
        label = target.taxonomy[other].label
        guess = RELATIONS[predictions.relations[cell]]
        relation = relations.by_labels(guess, concept.label, label, target.taxonomy.language)
        if to_first:
            relation = relations.by_hierarchy(relation, other, others[0], to_first, target.taxonomy)
        confidence, proposed = float(predictions.confidence[cell]), bool(predictions.proposed[cell])
        if settled is not None:
            relation, proposed = settled.get(other) or relation, other in settled
            confidence = confidence if settled else 0.0
        to_first = to_first or relation
        ours, theirs = predictions.label_rows[cell].tolist()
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
                source.labels[ours], target.labels[theirs], predictions.shares[row][column]
            ),
        )
