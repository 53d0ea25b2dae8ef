"""fastText's `.bin`: its arguments, a dictionary, an input matrix and an output matrix.

The input matrix has a row for each word, then one for each bucket of n-grams. A word's vector is
the mean of its own row and its n-grams'.
"""

import struct
from collections.abc import Iterator
from typing import IO, Any

import numpy as np

from taxoweave_embeddings.models import Model, Subwords
from taxoweave_shared.formats.files import File
from taxoweave_shared.numeric.vectors import Matrix

MAGIC = struct.pack("<i", 793712314)
_VERSION = 12
_END_OF_LINE = "</s>"
_ARGUMENTS = struct.Struct("<4si12id")
_DICTIONARY = struct.Struct("<3i2q")
_ENTRY = struct.Struct("<qb")
_MATRIX = struct.Struct("<?2q")


def read(file: File) -> Model:
    with file.open() as stream:
        try:
            return _read(file, stream)
        except (struct.error, ValueError):
            raise file.error("it is cut short or damaged") from None


def _read(file: File, stream: IO[bytes]) -> Model:
    def unpack(shape: struct.Struct) -> tuple[Any, ...]:
        return shape.unpack(stream.read(shape.size))

    *_, buckets, min_n, max_n, _, _ = unpack(_ARGUMENTS)
    _, size, labels, _, pruned = unpack(_DICTIONARY)
    if labels or pruned >= 0:
        raise file.error("it is a fastText classifier, not a model of words")
    words, counts = [], []
    for _ in range(size):
        words.append(b"".join(_until_null(stream)).decode(errors="replace"))
        counts.append(unpack(_ENTRY)[0])
    quantised, rows, dimensions = unpack(_MATRIX)
    if quantised or buckets < 0 or rows != size + buckets or not min(min_n, max_n) >= 0:
        raise ValueError
    numbers = bytearray()
    while block := stream.read(min(4 * rows * dimensions - len(numbers), 1 << 24)):
        numbers += block
    matrix = np.frombuffer(numbers, "<f4").reshape(rows, dimensions)
    if not np.isfinite(matrix.sum(dtype=np.float64)):
        raise ValueError
    subwords = Subwords(min_n, max_n, matrix[size:]) if buckets and max_n else None
    model = Model(words, np.array(counts, np.int64), matrix[:size], subwords)
    for vector, ngrams in zip(model.vectors, _ngrams(model), strict=True):
        vector[:] = (vector + ngrams.sum(axis=0)) / (1 + len(ngrams))
    return model


def write(model: Model, out: IO[bytes]) -> None:
    """For looking up words. The output matrix, which only training needs, is zero."""
    size, dimensions = model.vectors.shape
    subwords = model.subwords or Subwords(0, 0, model.vectors[:0])
    # fastText's defaults: window, epochs, minimum count, negatives, word n-grams, loss, skip-gram.
    training = 5, 5, 5, 5, 1, 2, 2
    shape = len(subwords.buckets), subwords.min_n, subwords.max_n
    out.write(_ARGUMENTS.pack(MAGIC, _VERSION, dimensions, *training, *shape, 100, 1e-4))
    counts = np.maximum(model.counts, 1)
    out.write(_DICTIONARY.pack(size, size, 0, counts.sum(), -1))
    for word, count in zip(model.words, counts, strict=True):
        out.write(word.replace("\0", " ").encode() + b"\0" + _ENTRY.pack(count, 0))
    out.write(_MATRIX.pack(False, size + len(subwords.buckets), dimensions))
    for vector, ngrams in zip(model.vectors, _ngrams(model), strict=True):
        out.write(((1 + len(ngrams)) * vector - ngrams.sum(axis=0)).astype("<f4").tobytes())
    out.write(np.ascontiguousarray(subwords.buckets, "<f4").data)
    out.write(_MATRIX.pack(False, size, dimensions))
    out.write(bytes(4 * size * dimensions))


def _ngrams(model: Model) -> Iterator[Matrix]:
    for word in model.words:
        if model.subwords and word != _END_OF_LINE:
            yield model.subwords.ngrams(word)
        else:
            yield model.vectors[:0]


def _until_null(stream: IO[bytes]) -> Iterator[bytes]:
    while (byte := stream.read(1)) not in (b"", b"\0"):
        yield byte
