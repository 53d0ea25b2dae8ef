"""The `taxoweave` command, a client of the gateway."""

import sys

import typer
from pydantic import ValidationError

from taxoweave_gateway.cli import (
    align,
    backup,
    convert,
    enrich,
    evaluate,
    inspect,
    keys,
    link,
    models,
    senses,
    serve,
    similarity,
    train,
    vec2best,
)
from taxoweave_gateway.cli.session import command
from taxoweave_shared.contracts.validation import describe_errors
from taxoweave_shared.errors import TaxoweaveError

COMMANDS = (
    serve.serve,
    inspect.inspect,
    convert.convert,
    align.align,
    evaluate.evaluate,
    enrich.enrich,
    enrich.place,
    similarity.similarity,
    similarity.nearest,
    similarity.explain,
    senses.search,
    senses.retrofit,
    senses.concept_vectors,
    senses.senses,
    link.link,
    train.train,
    models.models,
    models.model,
    models.neighbours,
    vec2best.vec2best,
    keys.add_key,
    keys.list_keys,
    keys.revoke_key,
    backup.backup,
    backup.restore,
)


def main() -> None:
    app = typer.Typer(
        help="Align taxonomies, enrich them from text, and review the result.",
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
    )
    for function in COMMANDS:
        app.command()(command(function))
    try:
        app()
    except ValidationError as error:
        sys.exit(f"taxoweave: {describe_errors(error.errors())}")
    except (TaxoweaveError, OSError) as error:
        sys.exit(f"taxoweave: {error}")
