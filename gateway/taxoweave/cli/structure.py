"""The commands that audit, build and edit a taxonomy, and that compare its versions."""

from pathlib import Path
from typing import Annotated, Any, Literal

from typer import Argument, Option

from taxoweave import Client
from taxoweave.cli.commands import OptionsOf
from taxoweave.cli.entries import Entry
from taxoweave.cli.options import OptionalCorpusArguments, Out, TaxonomyArgument, show
from taxoweave.cli.runs import RunArgument
from taxoweave.results.files import output_format
from taxoweave_gateway.enrichment.schemas import AuditRequest, BuildRequest
from taxoweave_shared.formats.names import MAPPING_FORMATS, TABLE_FORMATS, TAXONOMY_FORMATS


def audit(
    tw: Client,
    taxonomy: TaxonomyArgument,
    out: Out,
    **options: Annotated[Any, OptionsOf(AuditRequest)],
) -> None:
    """List what is wrong in a taxonomy, likeliest first, with evidence and repairs."""
    output_format(out, TABLE_FORMATS)
    tw.audit(taxonomy, **options).save(out)


def build(
    tw: Client,
    terms: TaxonomyArgument,
    out: Out,
    corpus: OptionalCorpusArguments = None,
    **options: Annotated[Any, OptionsOf(BuildRequest)],
) -> None:
    """Make a taxonomy of terms: a list, one a line, or a table with their definitions."""
    output_format(out, TAXONOMY_FORMATS)
    tw.build(terms, corpus or None, **options).save(out)


def apply(tw: Client, run: RunArgument) -> None:
    """Make the taxonomy's next version follow the decisions on a run's terms or findings."""
    show(tw.get_run(run).review.apply().summary)


def edit(
    tw: Client,
    taxonomy: Entry,
    edit: Annotated[Literal["rename", "move", "add", "retire"], Argument(help="What to do.")],
    concept: Annotated[str | None, Option(help="The concept's id or code.")] = None,
    label: Annotated[str | None, Option(help="To rename or add: the label.")] = None,
    parent: Annotated[str | None, Option(help="To move or add: the parent, if any.")] = None,
    instead_of: Annotated[str | None, Option(help="To move: the parent to leave.")] = None,
    successor: Annotated[str | None, Option(help="To retire: what replaces it.")] = None,
) -> None:
    """Rename, move, add or retire one concept of a stored taxonomy, in a new version."""
    places = dict(parent=parent, instead_of=instead_of, successor=successor)
    show(tw.edit(taxonomy, edit, concept=concept, label=label, **places).summary)


def diff(
    tw: Client,
    taxonomy: Entry,
    against: Annotated[str | None, Option(help="By default, the version before.")] = None,
    mapping: Annotated[Path | None, Option(help="Also write the mapping from old to new.")] = None,
) -> None:
    """List what changed from an older version of a taxonomy."""
    if mapping:
        output_format(mapping, MAPPING_FORMATS)
        tw.version_mapping(taxonomy, against).save(mapping)
    show(tw.diff(taxonomy, against), "tsv")


COMMANDS = audit, build, apply, edit, diff
