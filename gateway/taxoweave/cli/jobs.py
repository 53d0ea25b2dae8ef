"""The commands for the main jobs."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option, echo

from taxoweave import Client
from taxoweave.cli.commands import OptionsOf
from taxoweave.cli.options import CorpusArguments, Out, TaxonomyArgument, show
from taxoweave.results.files import output_format
from taxoweave_gateway.alignment.schemas.alignments import AlignmentRequest
from taxoweave_gateway.embeddings.schemas.tuning import TuningRequest
from taxoweave_gateway.enrichment.schemas import EnrichmentRequest, PlacementRequest
from taxoweave_gateway.linking.schemas import LinkRequest
from taxoweave_shared.formats.names import MAPPING_FORMATS, TABLE_FORMATS


def align(
    tw: Client,
    source: TaxonomyArgument,
    target: TaxonomyArgument,
    out: Out,
    **options: Annotated[Any, OptionsOf(AlignmentRequest)],
) -> None:
    """Rank the target's concepts for every concept of the source."""
    output_format(out, MAPPING_FORMATS)
    tw.align(source, target, **options).save(out)


def evaluate(
    tw: Client,
    suggestions: Annotated[Path, Argument(help="What `align` wrote, or any tool's mappings.")],
    gold: Annotated[Path, Argument(help="The right pairs, in any mapping format.")],
    target: Annotated[str | None, Option(help="The target taxonomy, which wMRR needs.")] = None,
    top: Annotated[int, Option(help="The suggestions to count for each source.")] = 5,
) -> None:
    """Print as JSON how well suggestions agree with a gold mapping: top-n accuracy and MRR."""
    show(tw.evaluate(suggestions, gold, target=target, top=top))


def enrich(
    tw: Client,
    taxonomy: TaxonomyArgument,
    corpus: CorpusArguments,
    out: Out,
    **options: Annotated[Any, OptionsOf(EnrichmentRequest)],
) -> None:
    """Find the terms of a corpus that a taxonomy lacks, and where they belong."""
    output_format(out, TABLE_FORMATS)
    tw.enrich(taxonomy, corpus, **options).save(out)


def place(
    tw: Client,
    taxonomy: TaxonomyArgument,
    terms: TaxonomyArgument,
    out: Out,
    **options: Annotated[Any, OptionsOf(PlacementRequest)],
) -> None:
    """Suggest parents for terms: a list, one a line, or a table with their definitions."""
    output_format(out, MAPPING_FORMATS)
    tw.place(taxonomy, terms, **options).save(out)


def link(
    tw: Client,
    taxonomy: TaxonomyArgument,
    texts: Annotated[list[Path], Argument(help="Files of documents, as for a corpus.")],
    out: Out,
    field: Annotated[
        str | None, Option(help="The field to read. By default, the one with the most text.")
    ] = None,
    top: Annotated[int, Option(help="How many of each term's concepts to list.")] = 1,
    corpus_encoding: Annotated[
        str | None, Option(help="The documents' encoding. By default it is detected.")
    ] = None,
    **options: Annotated[Any, OptionsOf(LinkRequest, "encoder")],
) -> None:
    """Find a taxonomy's terms in documents, and choose each one's concept by its context."""
    output_format(out, TABLE_FORMATS)
    links = tw.link(
        taxonomy, texts, field=field, top=top, corpus_encoding=corpus_encoding, **options
    )
    links.save(out)


def tune(
    tw: Client, taxonomy: TaxonomyArgument, **options: Annotated[Any, OptionsOf(TuningRequest)]
) -> None:
    """Fine-tune the sentence encoder on a taxonomy, and print the name to give to --encoder."""
    echo(tw.tune(taxonomy, **options).name)


COMMANDS = align, evaluate, enrich, place, link, tune
