"""Reading uploaded files into the store. These run in a child process; no route takes a path."""

from pathlib import Path

from taxoweave_shared.contracts.base import Contract
from taxoweave_shared.contracts.uploads import CorpusSummary, MappingsSummary, TaxonomySummary
from taxoweave_shared.errors import InvalidInput
from taxoweave_shared.formats.corpora import read_documents
from taxoweave_shared.formats.mappings import read_mappings, respell
from taxoweave_shared.formats.notes import Notes
from taxoweave_shared.formats.options import CorpusOptions, TaxonomyOptions
from taxoweave_shared.formats.suggestions import read_suggestions
from taxoweave_shared.formats.taxonomies import read_taxonomy
from taxoweave_shared.formats.taxonomies.wordnet import locate
from taxoweave_shared.jobs.work import Work
from taxoweave_shared.store.corpora import load_corpus, save_corpus
from taxoweave_shared.store.taxonomies import save_taxonomy
from taxoweave_shared.taxonomy import Taxonomy


class TaxonomyImport(Contract):
    paths: list[Path]
    options: TaxonomyOptions


class CorpusImport(Contract):
    paths: list[Path]
    options: CorpusOptions


class MappingsImport(Contract):
    paths: list[Path]


class EvaluationImport(Contract):
    gold: Path
    files: list[Path]
    stored: str | None
    """The artifact of the suggestions, if they are not in the files."""


class EvaluationInputs(Contract):
    suggestions: str
    gold: str
    notes: list[str]


def wordnet(request: Contract, work: Work) -> TaxonomySummary:
    path = locate(work.settings.download_wordnet)
    return taxonomy(TaxonomyImport(paths=[path], options=TaxonomyOptions()), work)


def taxonomy(request: TaxonomyImport, work: Work) -> TaxonomySummary:
    imported = read_taxonomy(request.paths, request.options)
    return keep_taxonomy(imported.taxonomy, imported.notes, work)


def keep_taxonomy(taxonomy: Taxonomy, notes: list[str], work: Work) -> TaxonomySummary:
    return TaxonomySummary(
        id=save_taxonomy(work.store, taxonomy),
        concepts=len(taxonomy),
        roots=len(taxonomy.roots),
        edges=sum(map(len, taxonomy.parents)),
        depth=taxonomy.depth,
        labels=sum(len(concept.labels) for concept in taxonomy),
        languages=sorted({one.language for each in taxonomy for one in each.labels} - {""}),
        notes=notes,
    )


def corpus(request: CorpusImport, work: Work) -> CorpusSummary:
    options, notes = request.options, Notes()
    documents = read_documents(request.paths, options, notes)
    roles = options.text_field, options.date_field, options.group_field
    return summarize_corpus(save_corpus(work.store, documents, *roles), work, notes)


def summarize_corpus(artifact: str, work: Work, notes: Notes | None = None) -> CorpusSummary:
    stored = load_corpus(work.store, artifact)
    return CorpusSummary(
        id=artifact,
        documents=stored.documents,
        fields=list(stored.fields),
        text_field=stored.text_field,
        notes=notes.lines() if notes else [],
    )


def mappings(request: MappingsImport, work: Work) -> MappingsSummary:
    notes = Notes()
    found = [mapping for path in request.paths for mapping in read_mappings(path, notes)]
    return MappingsSummary(
        id=work.store.put_json("mappings", found),
        mappings=len(found),
        rejected=sum(mapping.rejected for mapping in found),
        notes=notes.lines(),
    )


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
