"""Where a result is saved, and in which format."""

import os
from collections.abc import Collection
from pathlib import Path

from taxoweave_shared.errors import InvalidInput

AnyPath = str | os.PathLike[str]


def output_format(out: AnyPath, formats: Collection[str]) -> str:
    """The format that a file's name asks for. Call it first: no work should end in a bad path."""
    path = Path(out).expanduser()
    if path.is_dir() or not path.parent.is_dir():
        raise InvalidInput(f"{out}: {'it is a folder' if path.is_dir() else 'no such folder'}")
    if fitting := [format for format in formats if path.name.lower().endswith(f".{format}")]:
        return max(fitting, key=len)
    raise InvalidInput(f"{path.name}: the name must end in .{', .'.join(formats)}")
