"""Reading what a finished run has made."""

from functools import lru_cache

from taxoweave_gateway.schemas.enrichment import TermOrder
from taxoweave_gateway.schemas.runs import Run, RunResult
from taxoweave_gateway.schemas.vec2best import Evaluation
from taxoweave_shared.errors import Conflict
from taxoweave_shared.store.artifacts import Store
from taxoweave_shared.suggestions import Suggestion, Term


def result_of(run: Run) -> RunResult:
    if run.result is None:
        raise Conflict(f"the run has no result: its status is {run.status}")
    return run.result


def suggestions_id(run: Run) -> str:
    if not (artifact := result_of(run).suggestions):
        raise Conflict(f"this {run.kind} has no suggested mappings")
    return artifact


def suggestions_of(run: Run, store: Store) -> list[Suggestion]:
    return _suggestions(store, suggestions_id(run))


def terms_of(run: Run, store: Store, sort: TermOrder | None = None) -> list[Term]:
    """By default, in the order that the run's request asked for."""
    if not (artifact := result_of(run).terms):
        raise Conflict(f"this {run.kind} has no terms")
    terms = terms_in(store, artifact)
    match sort or run.request.get("sort"):
        case "count":
            return sorted(terms, key=lambda term: -term.count)
        case "emerging":
            if not all(term.trend for term in terms):
                raise Conflict("the terms have no trends: that takes documents of several dates")
            return sorted(terms, key=lambda term: -term.trend.emergence if term.trend else 0)
    return terms


def evaluation_of(run: Run, store: Store) -> Evaluation:
    if not (artifact := result_of(run).evaluation):
        raise Conflict(f"this {run.kind} rated no models on benchmarks")
    return Evaluation.model_validate_json(store.path("evaluation", artifact).read_bytes())


@lru_cache(maxsize=4)
def _suggestions(store: Store, artifact: str) -> list[Suggestion]:
    return store.get_json("suggestions", artifact, list[Suggestion])


@lru_cache(maxsize=4)
def terms_in(store: Store, artifact: str) -> list[Term]:
    return store.get_json("terms", artifact, list[Term])
