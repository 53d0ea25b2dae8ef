"""What a user can say about a file, where the file itself leaves it open."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field


class TaxonomyOptions(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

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


class CorpusOptions(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    text_field: str | None = Field(
        None, description="The field that holds the text. By default, the one with the most."
    )
    date_field: str | None = Field(None, description="The field that holds a document's date.")
    group_field: str | None = Field(
        None, description="The field that groups documents, such as the employer."
    )
