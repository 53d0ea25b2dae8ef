"""A run's result as a file."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from operator import attrgetter

from taxoweave_gateway.gateway import Gateway
from taxoweave_gateway.results import evaluation_of, result_of, suggestions_of, terms_of
from taxoweave_gateway.schemas.runs import Member, Run
from taxoweave_gateway.schemas.training import MODEL_FORMATS
from taxoweave_gateway.schemas.vec2best import Evaluation
from taxoweave_shared.contracts.embeddings import EXPORT, Export, ModelSettings
from taxoweave_shared.contracts.selection import Rating
from taxoweave_shared.errors import NotFound
from taxoweave_shared.formats.mappings import About, write_mappings
from taxoweave_shared.formats.suggestions import as_mappings
from taxoweave_shared.formats.tables import TABLE_FORMATS, write_table
from taxoweave_shared.http.service import new_id
from taxoweave_shared.suggestions import Suggestion, Term

SUGGESTION_COLUMNS = (
    *("source_id", "source_label", "rank", "target_id", "target_label"),
    *("relation", "confidence", "proposed"),
)
TERM_COLUMNS = (
    *("position", "term", "count", "rank", "target_id", "target_label", "confidence"),
    *("generality", "adequacy", "specificity", "comparability", "kind", "growth", "emergence"),
    *("groups", "variants", "examples", "meanings"),
)


async def export(run: Run, format: str, gateway: Gateway) -> bytes:
    result, store = result_of(run), gateway.work.store
    if result.model and format in MODEL_FORMATS:
        return await model_file(result.model, format, gateway)

    def write() -> bytes:
        if result.suggestions:
            return _suggestions(suggestions_of(run, store), format, about(run))
        if result.terms:
            return _terms(terms_of(run, store), format)
        if result.evaluation:
            return _evaluation(evaluation_of(run, store), format)
        return _leaderboard(result.leaderboard, format)

    return await asyncio.to_thread(write)


async def model_file(model: str, format: str, gateway: Gateway) -> bytes:
    """The file is made for a run that no catalog knows, so any sweep may free it, even too soon."""
    while True:
        flow = gateway.flow(new_id("run", None, model))
        exported = await flow.call(EXPORT, Export(model=model, format=MODEL_FORMATS[format]))
        with suppress(NotFound, FileNotFoundError):
            path = await asyncio.to_thread(gateway.work.store.path, "file", exported.file)
            content = await asyncio.to_thread(path.read_bytes)
            await flow.discard([exported.file])
            return content


def about(run: Run) -> About:
    """The names of a run's two sides, under which ids that are not IRIs are minted."""
    names = run.names
    return About(
        names.get("source") or names.get("terms", "source"),
        names.get("target") or names.get("taxonomy", "target"),
    )


def _suggestions(suggestions: Sequence[Suggestion], format: str, about: About) -> bytes:
    if format not in TABLE_FORMATS:
        return write_mappings(as_mappings(suggestions, format), format, about)
    return write_table(
        SUGGESTION_COLUMNS, map(attrgetter(*SUGGESTION_COLUMNS), suggestions), format
    )


def _terms(terms: Sequence[Term], format: str) -> bytes:
    rows = (
        (
            *(position, term.term, term.count, rank),
            *(place.target_id, place.target_label, place.confidence),
            *(term.generality, place.adequacy, place.specificity, place.comparability, term.kind),
            *((term.trend.growth, term.trend.emergence) if term.trend else (None, None)),
            *map(" | ".join, (term.groups, term.variants, term.examples)),
            " | ".join(f"{m.share:.0%}: {m.examples[0]}" for m in term.meanings),
        )
        for position, term in enumerate(terms, 1)
        for rank, place in enumerate(term.places, 1)
    )
    return write_table(TERM_COLUMNS, rows, format)


def _evaluation(report: Evaluation, format: str) -> bytes:
    """A row for each model and score, PCE first."""
    header = "model", "task", "set", "metric", "value", "covered", "total", "explained_variance"
    explained: dict[str, float] = dict(report.explained_variance.items())
    overall = (
        (model.name, "PCE", None, name, value, None, None, explained.get(name))
        for model in report.models
        for name, value in model.pce.items()
    )
    scores = (
        (model.name, *score.model_dump().values(), None)
        for model in report.models
        for score in model.scores
    )
    return write_table(header, [*overall, *scores], format)


def _leaderboard(members: Sequence[Member], format: str) -> bytes:
    columns = (*Rating.model_fields, "share", "model", "error")
    rows = ((*each.settings.model_dump().values(), *attrgetter(*columns)(each)) for each in members)
    return write_table((*ModelSettings.model_fields, *columns), rows, format)
