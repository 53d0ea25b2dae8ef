"""Documents, streamed from text, tables and files of records."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from taxoweave_shared.formats import limits, tables
from taxoweave_shared.formats.files import File, opened
from taxoweave_shared.formats.options import CorpusOptions
from taxoweave_shared.formats.tables.records import as_text, records


def read_documents(paths: Sequence[Path], options: CorpusOptions) -> Iterator[dict[str, str]]:
    """Each document with all its fields. A line of plain text has the one field `text`."""
    with opened(paths, limits.CORPUS_BYTES) as files:
        for file in files:
            yield from _documents(file, options)


def _documents(file: File, options: CorpusOptions) -> Iterator[dict[str, str]]:
    if file.suffix in (".json", ".jsonl", ".ndjson", ".parquet"):
        for _, record in records(file):
            yield {name: as_text(value) for name, value in record.items()}
    elif file.suffix in tables.SUFFIXES:
        table = tables.open_table(file)
        header = table.header
        yield from (dict(zip(header, cells, strict=True)) for _, cells in table)
    else:
        yield from ({"text": text} for line in file.lines() if (text := line.strip()))
