"""The commands that read, show and write what is stored."""

from pathlib import Path
from typing import Annotated

from typer import Option

from taxoweave import Client
from taxoweave.cli.options import ModelArgument, Out, TaxonomyArguments, show
from taxoweave.results.files import output_format
from taxoweave_gateway.embeddings.schemas.training import MODEL_FORMATS
from taxoweave_shared.formats.names import MAPPING_FORMATS, TAXONOMY_FORMATS


def inspect(tw: Client, taxonomy: TaxonomyArguments) -> None:
    """Print as JSON what a taxonomy holds, what its import repaired or left out, and its flaws."""
    show(tw.inspect(taxonomy))


def convert(
    tw: Client,
    taxonomy: TaxonomyArguments,
    out: Out,
    mappings: Annotated[
        bool, Option("--mappings", help="The file holds mappings, not a taxonomy.")
    ] = False,
) -> None:
    """Write a taxonomy as a table, as SKOS (.ttl, .rdf) or as JSON."""
    output_format(out, MAPPING_FORMATS if mappings else TAXONOMY_FORMATS)
    (tw.read_mappings(taxonomy) if mappings else tw.read(taxonomy)).save(out)


def models(tw: Client) -> None:
    """List the stored word models, newest first."""
    show(tw.models(), "tsv")


def model(
    tw: Client,
    model: ModelArgument,
    name: Annotated[
        str | None, Option(help="What a file is stored as. By default, its name.")
    ] = None,
    out: Annotated[
        Path | None, Option(help="Write it as .vec, .txt, .bin, .glove.txt or .fasttext.bin.")
    ] = None,
) -> None:
    """Import a word model, print what it holds as JSON, or export it."""
    if out:
        output_format(out, MODEL_FORMATS)
    stored = tw.read_model(model, name=name)
    if out:
        stored.save(out)
    show(stored.summary)


COMMANDS = inspect, convert, models, model
