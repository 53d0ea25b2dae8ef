"""A run's suggested mappings as a file."""

import asyncio
from collections.abc import Sequence
from operator import attrgetter

from taxoweave_gateway.gateway import Gateway
from taxoweave_gateway.runs.results import suggestions_of
from taxoweave_gateway.runs.schemas import Run
from taxoweave_shared.formats.mappings import About, write_mappings
from taxoweave_shared.formats.suggestions import as_mappings
from taxoweave_shared.formats.tables import TABLE_FORMATS, write_table
from taxoweave_shared.model.suggestion import Suggestion

SUGGESTION_COLUMNS = (
    *("source_id", "source_label", "rank", "target_id", "target_label"),
    *("relation", "confidence", "proposed"),
)


def about(run: Run) -> About:
    """The names of a run's two sides, under which ids that are not IRIs are minted."""
    names = run.names
    return About(
        names.get("source") or names.get("terms", "source"),
        names.get("target") or names.get("taxonomy", "target"),
    )


async def export_suggestions(run: Run, format: str, gateway: Gateway) -> bytes:
    suggestions = await asyncio.to_thread(suggestions_of, run, gateway.work.store)
    return await asyncio.to_thread(_write, suggestions, format, about(run))


def _write(suggestions: Sequence[Suggestion], format: str, about: About) -> bytes:
    if format not in TABLE_FORMATS:
        return write_mappings(as_mappings(suggestions, format), format, about)
    return write_table(
        SUGGESTION_COLUMNS, map(attrgetter(*SUGGESTION_COLUMNS), suggestions), format
    )
