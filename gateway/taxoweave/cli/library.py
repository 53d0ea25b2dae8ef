"""The commands that read, show and write what is stored."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Option

from taxoweave import Client
from taxoweave.cli.options import ModelArgument, Out, TaxonomyArguments, show
from taxoweave.results.files import output_format
from taxoweave_gateway.embeddings.schemas.training import MODEL_FORMATS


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
    tw.convert(taxonomy, out, mappings=mappings)


def store(
    tw: Client,
    taxonomy: TaxonomyArguments,
    name: Annotated[
        str | None, Option(help="The name to stand for it. If it is taken, this is a new version.")
    ] = None,
    kind: Annotated[
        Literal["taxonomy", "corpus", "mappings"], Option(help="What the files hold.")
    ] = "taxonomy",
) -> None:
    """Put a taxonomy, a corpus or mappings in the library, and print what it holds as JSON."""
    if kind == "taxonomy":
        show(tw.read(taxonomy, name=name).summary)
    else:
        read = tw.read_corpus if kind == "corpus" else tw.read_mappings
        show(read(taxonomy, name=name).summary)


def models(tw: Client) -> None:
    """List the stored word models, newest first."""
    show(tw.models(), "tsv")


def model(
    tw: Client,
    model: ModelArgument,
    name: Annotated[
        str | None, Option(help="The name to stand for a file. By default, its own if free.")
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


COMMANDS = inspect, convert, store, models, model
