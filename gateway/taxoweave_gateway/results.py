"""Reading what a finished run has made."""

from functools import lru_cache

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


def terms_of(run: Run, store: Store) -> list[Term]:
    if not (artifact := result_of(run).terms):
        raise Conflict(f"this {run.kind} has no terms")
    return _terms(store, artifact)


def evaluation_of(run: Run, store: Store) -> Evaluation:
    if not (artifact := result_of(run).evaluation):
        raise Conflict(f"this {run.kind} rated no models on benchmarks")
    return Evaluation.model_validate_json(store.path("evaluation", artifact).read_bytes())


@lru_cache(maxsize=4)
def _suggestions(store: Store, artifact: str) -> list[Suggestion]:
    return store.get_json("suggestions", artifact, list[Suggestion])


@lru_cache(maxsize=4)
def _terms(store: Store, artifact: str) -> list[Term]:
    return store.get_json("terms", artifact, list[Term])
