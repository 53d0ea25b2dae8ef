"""The commands for runs that were started earlier."""

from typing import Annotated

from typer import Argument

from taxoweave import Client
from taxoweave.cli.options import Out, show
from taxoweave.results.files import output_format
from taxoweave_shared.formats.names import MAPPING_FORMATS


def runs(tw: Client) -> None:
    """List the runs, newest first."""
    show(tw.list_runs(), "tsv")


def decisions(
    tw: Client, run: Annotated[str, Argument(help="A run's id, as `runs` lists it.")], out: Out
) -> None:
    """Write what a run's reviewers have decided, in any mapping format."""
    output_format(out, MAPPING_FORMATS)
    tw.get_run(run).review.decisions().save(out)


COMMANDS = runs, decisions
