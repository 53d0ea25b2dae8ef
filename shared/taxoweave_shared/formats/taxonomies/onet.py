"""O*NET's database: the occupations, with the job titles that its other files give them."""

from taxoweave_shared.formats.files import File
from taxoweave_shared.formats.tables import rows_by_name
from taxoweave_shared.formats.taxonomies.draft import Draft
from taxoweave_shared.model.taxonomy import Concept, Description, Label

OCCUPATIONS = "occupation data"
_CODE = "o*net-soc code"
_TITLES = {
    "sample of reported titles": ("reported job title",),
    "alternate titles": ("alternate title", "short title"),
    "job titles": ("job title", "short title"),
}


def table_name(file: File) -> str:
    return file.plain_name.removesuffix(file.suffix).replace("_", " ")


def read(files: list[File], draft: Draft) -> None:
    titles: dict[str, list[Label]] = {}
    for file in files:
        if columns := _TITLES.get(table_name(file)):
            for _, row in rows_by_name(file, (_CODE, columns[0])):
                found = (row[name] for name in columns if row.get(name, "n/a") != "n/a")
                titles.setdefault(row[_CODE], []).extend(Label(text, "en") for text in found)
        elif table_name(file) != OCCUPATIONS:
            draft.notes.add("Files left out", file.name)
    file = next(file for file in files if table_name(file) == OCCUPATIONS)
    rows = list(rows_by_name(file, (_CODE, "title")))
    codes = {row[_CODE] for _, row in rows}
    for number, row in rows:
        code = row[_CODE]
        # 11-1011.03 is a speciality within the SOC occupation 11-1011.00.
        general = f"{code.partition('.')[0]}.00"
        concept = Concept(
            code,
            (Label(row["title"], "en", preferred=True), *titles.get(code, ())),
            (general,) if general != code and general in codes else (),
            (Description(row.get("description", ""), "en"),),
            code,
        )
        draft.add_row(concept, file, number)
    draft.notes.add("O*NET's database has no SOC groups; they are in its SOC structure workbook")
