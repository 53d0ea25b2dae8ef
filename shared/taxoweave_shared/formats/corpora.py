"""Documents, streamed from text, tables and files of records."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from taxoweave_shared.formats import limits, tables
from taxoweave_shared.formats.files import File, opened
from taxoweave_shared.formats.notes import Notes
from taxoweave_shared.formats.options import CorpusOptions
from taxoweave_shared.formats.tables.records import as_text, records

Document = dict[str, str]

_RECORDS = (".json", ".jsonl", ".ndjson", ".parquet")
_FIELD = re.compile(
    r"(\w+[ _])?(text|title|description|body|content|abstract|summary|document|date|id|company)s?"
)


def read_documents(
    paths: Sequence[Path], options: CorpusOptions, notes: Notes | None = None
) -> Iterator[Document]:
    """Each document with all its fields, which are spelt as in the first file that has them.

    A line of plain text goes in the text field: the one named, or the fullest, or else `text`.
    """
    notes = notes or Notes()
    spellings: dict[str, str] = {}
    sizes: Counter[str] = Counter()
    with opened(paths, limits.CORPUS_BYTES, options.encoding, notes) as files:
        for file in sorted(files, key=lambda file: file.suffix not in tables.SUFFIXES):
            if len(files) > 1 and file.is_documentation:
                notes.add("Files left out", file.name)
                continue
            field = options.text_field or max(sizes, key=sizes.__getitem__, default="text")
            for fields in _documents(file, field, options, notes):
                document = {spellings.setdefault(name.lower(), name): text for name, text in fields}
                for name, text in document.items():
                    sizes[name] += len(text)
                yield document


def _documents(
    file: File, field: str, options: CorpusOptions, notes: Notes
) -> Iterator[list[tuple[str, str]]]:
    if file.suffix in _RECORDS:
        for _, record in records(file):
            yield [(name, as_text(value)) for name, value in record.items()]
    elif file.suffix in tables.SUFFIXES:
        yield from _rows(file, field, options, notes)
    else:
        yield from ([(field, text)] for line in file.lines() if (text := line.strip()))


def _rows(
    file: File, field: str, options: CorpusOptions, notes: Notes
) -> Iterator[list[tuple[str, str]]]:
    roles = options.text_field, options.date_field, options.group_field
    named = {name.lower() for name in roles if name}
    table = tables.open_table(file, lambda n: n.lower() in named or _FIELD.fullmatch(n.lower()))
    table.note_what_is_left_out(notes)
    header = table.header
    if len(header) == 1 and not table.recognised:
        table.number_columns()
        header = [field, *table.header[1:]]
    for _, cells in table:
        yield [(name, text) for name, text in zip(header, cells, strict=True) if name]
