"""How language models have voted, beside the people who came after them."""

from dataclasses import dataclass

from taxoweave_gateway.review.rules.tally import Tally
from taxoweave_shared.model.suggestion import described


@described
@dataclass(frozen=True)
class ModelRecord:
    model: str
    """The name under which it voted."""
    sources: int
    """How many sources it voted on."""
    checked: int
    """How many of them people have decided too."""
    agreed: int
    """On how many of those it chose a target that they accepted, or rightly chose none."""


def model_records(tally: Tally) -> list[ModelRecord]:
    agreements: dict[str, list[bool | None]] = {}
    for judgement in tally.judgements.values():
        accepted = {each.target_id for each in judgement.accepted if each.is_reviewed}
        for model in {vote.reviewer for vote in judgement.advice}:
            own = [vote for vote in judgement.advice if vote.reviewer == model]
            agrees = all((vote.target_id in accepted) == vote.supports for vote in own)
            agreements.setdefault(model, []).append(agrees if accepted else None)
    return [
        ModelRecord(model, len(own), len(own) - own.count(None), own.count(True))
        for model, own in sorted(agreements.items())
    ]
