"""Files of records with named fields: JSON, JSON Lines and Parquet."""

import shutil
from collections.abc import Iterable, Iterator, Sequence
from tempfile import TemporaryFile

import msgspec

from taxoweave_shared.formats.files import File
from taxoweave_shared.formats.tables.table import Cell, Row

Record = dict[str, object]
# Numbers keep their spelling, so that the code 1.10 is not 1.1.
_JSON = msgspec.json.Decoder(float_hook=str)


def read(file: File) -> Iterator[tuple[str, Iterator[Row]]]:
    found = list(records(file))
    header = list(dict.fromkeys(name for _, record in found for name in record))
    rows = [(at, [as_text(record.get(name)) for name in header]) for at, record in found]
    yield "", iter([(0, header), *rows])


def records(file: File) -> Iterator[tuple[int, Record]]:
    reader = {".parquet": _parquet, ".json": _json}.get(file.suffix, _json_lines)
    for number, record in reader(file):
        if not isinstance(record, dict):
            raise file.error("a record with named fields is expected", number)
        yield number, record


def as_text(value: object) -> str:
    if isinstance(value, list):
        return "\n".join(map(as_text, value))
    if isinstance(value, dict):
        return as_text(list(value.values()))
    return "" if value is None else str(value)


def decode(file: File, text: str, row: int | None = None) -> object:
    try:
        return _JSON.decode(text)
    except (msgspec.DecodeError, RecursionError) as error:
        raise file.error(str(error), row) from None


def _json(file: File) -> Iterator[tuple[int, object]]:
    content = decode(file, file.read_text())
    return enumerate(content if isinstance(content, list) else [content], 1)


def _json_lines(file: File) -> Iterator[tuple[int, object]]:
    for number, line in enumerate(file.lines(), 1):
        if not line.isspace():
            yield number, decode(file, line, number)


def _parquet(file: File) -> Iterator[tuple[int, object]]:
    from pyarrow import ArrowException
    from pyarrow.parquet import ParquetFile

    # Parquet is read from its end, which a packed stream cannot do.
    with file.open() as stream, TemporaryFile() as copy:
        shutil.copyfileobj(stream, copy)
        try:
            batches = ParquetFile(copy, buffer_size=1 << 20).iter_batches(256, use_threads=False)
            yield from enumerate((row for batch in batches for row in batch.to_pylist()), 1)
        except (ArrowException, OSError, ValueError) as error:
            raise file.error(f"it is not Parquet that can be read ({error})") from None


def write_json(header: Sequence[str], rows: Iterable[Sequence[Cell]]) -> bytes:
    lines = (msgspec.json.encode(dict(zip(header, row, strict=True))) for row in rows)
    return b"[\n" + b",\n".join(lines) + b"\n]\n"
