"""What a user can say about a file, where the file itself leaves it open."""

from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field


def _known_encoding(name: str) -> str:
    try:
        "".encode(name)
    except (LookupError, ValueError):
        raise ValueError(f"there is no text encoding {name!r}") from None
    return name


class FileOptions(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    encoding: Annotated[str, AfterValidator(_known_encoding)] | None = Field(
        None, description="The text's encoding, such as `windows-1250`. By default it is detected."
    )


class MappingOptions(FileOptions):
    pass


class TaxonomyOptions(FileOptions):
    language: str | None = Field(
        None, description="Keep this language's labels, such as `en`. By default all are kept."
    )
    id_column: str | None = Field(None, description="The column of ids.")
    parent_column: str | None = Field(None, description="The column that names the parents.")
    label_column: str | None = Field(None, description="The column of preferred labels.")
    alt_labels_column: str | None = Field(None, description="The column of alternative labels.")
    description_column: str | None = Field(None, description="The column of descriptions.")
    code_column: str | None = Field(
        None, description="The column of codes. Without parents, the codes give the hierarchy."
    )
    level_columns: str | None = Field(
        None, description="One column for each level, from the top down, joined by commas."
    )
    sheet: str | None = Field(None, description="The sheet of a workbook to read.")
    pillar: Literal["occupations", "skills"] | None = Field(
        None, description="The part of ESCO to read. Occupations, if the files hold both."
    )


class CorpusOptions(FileOptions):
    text_field: str | None = Field(
        None, description="The field that holds the text. By default, the one with the most."
    )
    date_field: str | None = Field(None, description="The field that holds a document's date.")
    group_field: str | None = Field(
        None, description="The field that groups documents, such as the employer."
    )
