"""Rating suggestions against gold."""

from taxoweave_alignment.metrics import accuracy
from taxoweave_shared.contracts.alignment.evaluation import Accuracy, Evaluate
from taxoweave_shared.platform.jobs.work import Work


def evaluate(request: Evaluate, work: Work) -> Accuracy:
    target = work.taxonomy(request.target) if request.target else None
    suggestions, gold = work.suggestions(request.suggestions), work.mappings(request.gold)
    return accuracy(suggestions, gold, request.top, target)
