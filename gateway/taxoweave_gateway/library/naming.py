"""The name under which an upload is stored."""

from typing import Annotated

from pydantic import Field

from taxoweave_shared.platform.http.uploads import Upload, file_name

Name = Annotated[
    str | None,
    Field(
        max_length=200,
        pattern=r"^[^/\x00-\x1f]*$",
        description="A name to use in place of the id. By default, the first file's.",
    ),
]


class NamedUpload(Upload):
    name: Name = None

    @property
    def stored_name(self) -> str:
        """The name that was given. Without one, `esco-1.2.csv.gz` is named `esco-1.2`."""
        name = file_name(self.file[0]).removesuffix(".gz")
        return self.name or name.rpartition(".")[0] or name
