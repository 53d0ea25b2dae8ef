"""The commands that read, show and write what is stored."""

from pathlib import Path
from typing import Annotated, Any, Literal

from typer import Option

from taxoweave import Client
from taxoweave.cli.commands import OptionsOf
from taxoweave.cli.options import ModelArgument, Out, TaxonomyArguments, show
from taxoweave.results.files import output_format
from taxoweave_gateway.embeddings.schemas.training import MODEL_FORMATS
from taxoweave_shared.formats.options import MappingOptions, TableOptions

_Mappings = Annotated[bool, Option("--mappings", help="The file holds mappings, not a taxonomy.")]
_OF_MAPPINGS = OptionsOf(
    MappingOptions, *(n for n in MappingOptions.model_fields if n not in TableOptions.model_fields)
)


def inspect(
    tw: Client,
    taxonomy: TaxonomyArguments,
    mappings: _Mappings = False,
    **options: Annotated[Any, _OF_MAPPINGS],
) -> None:
    """Print as JSON what a file holds, the plan by which it was read, its repairs and its flaws."""
    show(tw.inspect(taxonomy, mappings=mappings, **options))


def convert(
    tw: Client,
    taxonomy: TaxonomyArguments,
    out: Out,
    mappings: _Mappings = False,
    **options: Annotated[Any, _OF_MAPPINGS],
) -> None:
    """Write a taxonomy as a table, as SKOS (.ttl, .rdf) or as JSON."""
    tw.convert(taxonomy, out, mappings=mappings, **options)


def store(
    tw: Client,
    taxonomy: TaxonomyArguments,
    name: Annotated[
        str | None, Option(help="The name to stand for it. If it is taken, this is a new version.")
    ] = None,
    kind: Annotated[
        Literal["taxonomy", "corpus", "mappings"], Option(help="What the files hold.")
    ] = "taxonomy",
    **options: Annotated[Any, _OF_MAPPINGS],
) -> None:
    """Put a taxonomy, a corpus or mappings in the library, and print what it holds as JSON."""
    if kind == "taxonomy":
        show(tw.read(taxonomy, name=name, **options).summary)
    else:
        read = tw.read_corpus if kind == "corpus" else tw.read_mappings
        show(read(taxonomy, name=name, **options).summary)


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
