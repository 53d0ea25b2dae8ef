"""Arguments and options that several commands share."""

from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from taxoweave_shared.errors import InvalidInput

_STORED = "A file, a folder, a zip, or the name of a stored one."
TaxonomyArgument = Annotated[str, Argument(help=_STORED)]
TaxonomyArguments = Annotated[list[str], Argument(help=f"{_STORED} Several files make one.")]
CorpusArguments = Annotated[list[str], Argument(help="Files, or the name of a stored corpus.")]
Out = Annotated[Path, Option(help="Where the result goes, in the format of its extension.")]
Url = Annotated[
    str | None,
    Option(envvar="TAXOWEAVE_URL", help="A running gateway. By default, the command has its own."),
]
SeedOption = Annotated[int, Option(help="The same input and seed give the same output.")]
FieldOption = Annotated[
    str | None, Option(help="The documents' field to read. By default, the one with the most text.")
]
EncoderOption = Annotated[
    str, Option(help="A sentence encoder on the Hugging Face hub, its folder, or `none`.")
]
GridOption = Annotated[Path | None, Option(help="A JSON file of the word models to choose among.")]


def output_format(out: Path, formats: Collection[str]) -> str:
    """The format that a file's name asks for. Call it first: no work should end in a bad path."""
    if out.is_dir() or not out.parent.is_dir():
        raise InvalidInput(f"{out}: {'it is a folder' if out.is_dir() else 'no such folder'}")
    if fitting := [format for format in formats if out.name.lower().endswith(f".{format}")]:
        return max(fitting, key=len)
    raise InvalidInput(f"{out.name}: the name must end in .{', .'.join(formats)}")


def protect_inputs(options: Mapping[str, Any]) -> None:
    """A result does not replace a file that its command reads."""
    if not (out := options.get("out")) or not out.exists():
        return
    for name, value in options.items():
        for each in value if isinstance(value, list) else [value]:
            is_file = name != "out" and isinstance(each, str | Path) and Path(each).is_file()
            if is_file and out.samefile(each):
                raise InvalidInput(f"{out}: it is one of the inputs, so give --out another name")


def encoder_name(given: str, url: str | None) -> str:
    """A folder's vectors are remembered by its path, which must therefore be the whole one."""
    return str(Path(given).resolve()) if not url and Path(given).is_dir() else given
