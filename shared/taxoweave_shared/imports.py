"""Reading uploaded files into the store. These run in a child process; no route takes a path."""

from pathlib import Path

from taxoweave_shared.contracts.base import Contract
from taxoweave_shared.contracts.uploads import CorpusSummary, TaxonomySummary
from taxoweave_shared.formats.corpora import read_documents
from taxoweave_shared.formats.options import CorpusOptions, TaxonomyOptions
from taxoweave_shared.formats.taxonomies import read_taxonomy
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
        notes=notes,
    )


def corpus(request: CorpusImport, work: Work) -> CorpusSummary:
    options = request.options
    documents = read_documents(request.paths, options)
    roles = options.text_field, options.date_field, options.group_field
    return summarize_corpus(save_corpus(work.store, documents, *roles), work)


def summarize_corpus(artifact: str, work: Work) -> CorpusSummary:
    stored = load_corpus(work.store, artifact)
    return CorpusSummary(
        id=artifact,
        documents=stored.documents,
        fields=list(stored.fields),
        text_field=stored.text_field,
    )
