"""The name under which an upload is stored."""

from typing import Annotated

from fastapi import UploadFile
from pydantic import Field

from taxoweave_shared.platform.http.uploads import file_name

Name = Annotated[
    str | None,
    Field(
        max_length=200,
        pattern=r"^[^/\x00-\x1f]*$",
        description="A name to use in place of the id. By default, the first file's.",
    ),
]


def default_name(files: list[UploadFile]) -> str:
    """`esco-1.2.csv.gz` is named `esco-1.2`."""
    name = file_name(files[0]).removesuffix(".gz")
    return name.rpartition(".")[0] or name
