"""Reading suggestions and their gold for a rating, which runs in a child process."""

from pathlib import Path

from taxoweave_shared.contracts.base import Contract
from taxoweave_shared.errors import InvalidInput
from taxoweave_shared.formats.mappings import read_mappings, respell
from taxoweave_shared.formats.notes import Notes
from taxoweave_shared.formats.suggestions import read_suggestions
from taxoweave_shared.platform.jobs.work import Work


class EvaluationImport(Contract):
    gold: Path
    files: list[Path]
    stored: str | None
    """The artifact of the suggestions, if they are not in the files."""


class EvaluationInputs(Contract):
    suggestions: str
    gold: str
    notes: list[str]


def evaluation(request: EvaluationImport, work: Work) -> EvaluationInputs:
    """Suggestions, and their gold in the same direction and with the same spelling of ids."""
    notes = Notes()
    read = [suggestion for path in request.files for suggestion in read_suggestions(path)]
    suggestions = work.suggestions(request.stored or read)
    sources = {suggestion.source_id for suggestion in suggestions}
    targets = {suggestion.target_id for suggestion in suggestions}
    gold = respell(read_mappings(request.gold, notes), sources, targets)
    if sources.isdisjoint(mapping.source_id for mapping in gold):
        ours = f"ids such as {min(sources)!r}" if sources else "no rows"
        raise InvalidInput(
            f"{request.gold.name}: none of its sources has a suggestion; it has ids such as "
            f"{gold[0].source_id!r}, and the suggestions have {ours}"
        )
    judged = {mapping.source_id for mapping in gold if mapping.target_id and not mapping.rejected}
    for source in sorted(judged - sources):
        notes.add("Sources with no suggestion, which count as wrong", source)
    return EvaluationInputs(
        suggestions=request.stored or work.store.put_json("suggestions", suggestions),
        gold=work.store.put_json("mappings", gold),
        notes=notes.lines(),
    )
