"""word2vec's text and binary formats, and GloVe's, which is the text without its header.

Other tools end a key at its first space. So a space in a key is written as a no-break space, as
Stanford's tokeniser writes it, and read back as a space.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice, takewhile
from statistics import multimode
from typing import IO

import numpy as np

from taxoweave_embeddings.models import Model
from taxoweave_shared.formats.files import File

MOST_DIMENSIONS = 65_536
_NO_BREAK_SPACE = "\xa0"
_HEADER = re.compile(r"\s*(\d{1,18})[ \t]+(\d{1,18})\s*", re.ASCII)
_NUMBER = re.compile(r"[-+]?((\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?|nan|inf)", re.IGNORECASE)
# `web 2.0` is a key, but `web 0.1372` is a row with a number too many.
_STRAY_NUMBER = re.compile(r" -?\d*\.\d{3,}$")
_NOT_VECTORS = "it is not in word2vec's, GloVe's or fastText's format"


def is_binary(head: bytes) -> bool:
    """Whether a header is followed by something other than a row of text."""
    first, _, rest = head.partition(b"\n")
    if not (header := _HEADER.fullmatch(first.decode("latin-1"))):
        return False
    row = rest.lstrip().partition(b"\n")[0].decode("latin-1")
    return _numbers_in(row.replace("\t", " ").rstrip()) < min(int(header[2]), 2)


def read_text(file: File) -> Model:
    rows = (
        (number, row)
        for number, line in enumerate(file.lines(), 1)
        if (row := line.replace("\t", " ").rstrip())
    )
    head = list(islice(rows, 100))
    if head and (header := _HEADER.fullmatch(head[0][1])):
        count, dimensions = _shape(file, header)
        del head[0]
    else:
        # A key may end in a number, so no single row tells the length of the vectors.
        count, dimensions = None, min(multimode(_numbers_in(row) for _, row in head), default=0)
    if not dimensions:
        raise file.error(_NOT_VECTORS)
    records = (_record(file, number, row, dimensions) for number, row in chain(head, rows))
    return _model(file, records, count, dimensions)


def read_binary(file: File) -> Model:
    with file.open() as stream:
        header = _HEADER.fullmatch(stream.readline().decode("latin-1"))
        assert header
        count, dimensions = _shape(file, header)
        return _model(file, _binary_records(file, stream, 4 * dimensions), count, dimensions)


def write_text(model: Model, out: IO[bytes]) -> None:
    out.write(b"%d %d\n" % model.vectors.shape)
    write_glove(model, out)


def write_glove(model: Model, out: IO[bytes]) -> None:
    # Nine digits give every float32 back exactly.
    numbers = b" %.9g" * model.vectors.shape[1] + b"\n"
    for word, vector in zip(model.words, model.vectors, strict=True):
        out.write(_key(word) + numbers % tuple(vector.tolist()))


def write_binary(model: Model, out: IO[bytes]) -> None:
    out.write(b"%d %d\n" % model.vectors.shape)
    for word, vector in zip(model.words, model.vectors, strict=True):
        out.write(_key(word) + b" " + vector.astype("<f4").tobytes() + b"\n")


def _key(word: str) -> bytes:
    return re.sub(r"[ \t\r\n\0]", _NO_BREAK_SPACE, word).encode()


def _shape(file: File, header: re.Match[str]) -> tuple[int, int]:
    count, dimensions = map(int, header.groups())
    if not 0 < dimensions <= MOST_DIMENSIONS:
        raise file.error(f"a vector has 1 to {MOST_DIMENSIONS:,} dimensions, not {dimensions:,}")
    return count, dimensions


def _numbers_in(row: str) -> int:
    return len(list(takewhile(_NUMBER.fullmatch, reversed(row.split(" ")[1:]))))


def _record(file: File, number: int, row: str, dimensions: int) -> tuple[str, bytes]:
    key, *numbers = row.rsplit(" ", dimensions)
    try:
        if len(numbers) < dimensions or _STRAY_NUMBER.search(key):
            raise ValueError
        return key, np.array(numbers, "<f4").tobytes()
    except ValueError:
        raise file.error(f"it is not a word and {dimensions} numbers", number) from None


def _binary_records(file: File, stream: IO[bytes], size: int) -> Iterator[tuple[str, bytes]]:
    # Some writers end a record with a line break, and some do not.
    record = re.compile(rb"\n?([^ ]{0,10000}) (.{%d})" % size, re.DOTALL)
    rest = b""
    while block := stream.read(1 << 22):
        rest, at = rest + block, 0
        while match := record.match(rest, at):
            # word2vec cuts long words, even inside a character.
            yield match[1].decode(errors="replace"), match[2]
            at = match.end()
        rest = rest[at:]
        if len(rest) > 1 << 20:
            break
    if rest.strip():
        raise file.error("it is cut short or damaged")


def _model(
    file: File, records: Iterable[tuple[str, bytes]], count: int | None, dimensions: int
) -> Model:
    """Memory grows with what is read, not with what a header claims."""
    words, numbers = [], bytearray()
    for key, vector in records:
        words.append(key.replace(_NO_BREAK_SPACE, " "))
        numbers += vector
    if count not in (None, len(words)):
        raise file.error(f"its header promises {count:,} vectors, but it holds {len(words):,}")
    vectors = np.frombuffer(numbers, "<f4").reshape(-1, dimensions)
    return Model(words, np.zeros(len(words), np.int64), vectors)
