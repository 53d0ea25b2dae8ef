"""What a review has decided, as mappings."""

from collections.abc import Iterable, Iterator

from taxoweave_gateway.review.rules.tally import Tally
from taxoweave_gateway.review.rules.verdicts import Decision, Outcome
from taxoweave_gateway.review.rules.votes import Origin
from taxoweave_gateway.review.rules.worklist import Case, Worklist
from taxoweave_shared.model.mapping import Mapping


def decided(worklist: Worklist, tally: Tally) -> list[Mapping]:
    """Acceptances, rejections and sources without a match. Disputes and doubts are left out."""
    return [
        _mapping(case, decision, worklist)
        for case in worklist.cases.values()
        for decision in tally[case.id].decisions
        if decision.outcome in (Outcome.ACCEPTED, Outcome.REJECTED)
    ]


def known(tally: Tally) -> list[Mapping]:
    """What the engine may take as given. It ranks pairs, so a wrong relation rules none out."""
    mappings = []
    for source, judgement in tally.judgements.items():
        alive = {d.target_id for d in judgement.decisions if d.outcome is not Outcome.REJECTED}
        dead = dict.fromkeys(d.target_id for d in judgement.decisions if d.target_id not in alive)
        mappings += [Mapping(source, each.target_id, each.relation) for each in judgement.accepted]
        mappings += [Mapping(source, target, rejected=True) for target in dead]
    return mappings


def standing(given: Iterable[Mapping], tally: Tally) -> Iterator[Mapping]:
    """What was known before the review, but for what its reviewers have spoken on since."""
    for mapping in given:
        judgement, entries = tally[mapping.source_id], tally.entries.get(mapping.source_id, ())
        # A carried vote was given to the first run too, and must not outlive being undone.
        spoken = {
            each.target_id for each in judgement.decisions if each.outcome is not Outcome.UNSURE
        }
        spoken |= {vote.target_id for vote in entries if vote.carried}
        rivals = (
            each.target_id is None or mapping.target_id is None for each in judgement.accepted
        )
        if mapping.target_id not in spoken and (mapping.rejected or not any(rivals)):
            yield mapping


def gold(tally: Tally, given: Iterable[Mapping] = ()) -> Iterator[Mapping]:
    """The accepted pairs that can judge the engine: it neither chose them nor was told them."""
    told = {mapping.source_id for mapping in given if not mapping.rejected}
    for source, judgement in tally.judgements.items():
        for decision in judgement.accepted:
            fresh = (v.origin is not Origin.BULK and not v.carried for v in decision.deciders)
            if decision.target_id is not None and source not in told and any(fresh):
                yield Mapping(source, decision.target_id)


def _mapping(case: Case, decision: Decision, worklist: Worklist) -> Mapping:
    suggestion, votes = case.suggestion(decision.target_id), decision.deciders
    rejected = decision.outcome is Outcome.REJECTED
    # Whoever accepts in bulk has not looked at the pair, so is not named as its reviewer.
    reviewers = tuple(sorted({v.reviewer for v in votes if v.origin is not Origin.BULK}))
    # A reader who filters by confidence must not lose an expert's correction of the engine.
    confidence = suggestion.confidence if suggestion and not reviewers else 1.0
    return Mapping(
        case.id,
        decision.target_id,
        decision.relation,
        rejected=rejected,
        confidence=None if rejected or decision.target_id is None else confidence,
        source_label=case.label,
        target_label=worklist.target_label(decision.target_id),
        reviewers=reviewers,
        comment="; ".join(dict.fromkeys(vote.comment for vote in votes if vote.comment)),
    )
