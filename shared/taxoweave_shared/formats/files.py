"""The files behind what a user hands over, be it a folder, a zip or a gzipped file."""

import codecs
import gzip
import io
import lzma
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from itertools import chain
from pathlib import Path, PurePosixPath
from typing import IO, Any

from taxoweave_shared.errors import InvalidInput, TooLarge
from taxoweave_shared.formats import limits
from taxoweave_shared.formats.notes import Notes

_GZIP = b"\x1f\x8b"
_BLOCK = 1 << 18
_RARE_ENCODINGS = [f"iso8859-{part}" for part in (3, 4, 10, 13, 14, 16)]
"""Hardly any file is in these, and Western text with few accents is taken for them."""
_NOT_TEXT = "it is not text, or else `encoding` must name its encoding"
_DOCUMENTATION = re.compile(
    r"^(read[ _]?me|licen[cs]e|copying|changelog|citation)\b|\.(pdf|docx?|png|jpe?g|gif)$"
)
DAMAGE = (EOFError, OSError, lzma.LZMAError, zipfile.BadZipFile, zlib.error, NotImplementedError)


@dataclass(frozen=True)
class File:
    name: str
    """As the user knows it, and so fit for a message."""
    source: Callable[[], IO[bytes]]
    most_bytes: int
    stated_encoding: str | None = None
    notes: Notes = field(default_factory=Notes, compare=False)

    @property
    def plain_name(self) -> str:
        """The name in lower case, without its folder or `.gz`."""
        return PurePosixPath(self.name).name.lower().removesuffix(".gz")

    @property
    def suffix(self) -> str:
        return PurePosixPath(self.plain_name).suffix

    @property
    def is_documentation(self) -> bool:
        """Whether it is of the kind that comes with data, rather than data."""
        return bool(_DOCUMENTATION.search(self.plain_name))

    def error(self, cause: str, row: int | None = None) -> InvalidInput:
        return InvalidInput(f"{self.name}{f', row {row}' if row else ''}: {cause}")

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        try:
            with self.source() as packed:
                gzipped = packed.read(2) == _GZIP
                packed.seek(0)
                stream = gzip.GzipFile(fileobj=packed) if gzipped else packed
                yield io.BufferedReader(_Bounded(stream, self), _BLOCK)
        except DAMAGE as damage:
            cause = getattr(damage, "strerror", None) or damage
            raise self.error(f"it is damaged or cannot be read ({cause})") from None

    def read(self) -> bytes:
        with self.open() as stream:
            return stream.read()

    @contextmanager
    def text(self) -> Iterator[IO[str]]:
        """The decoded text, without a byte-order mark and with every line ending as `\\n`."""
        codec = codecs.lookup(self.encoding).name
        try:
            with self.open() as stream:
                yield io.TextIOWrapper(stream, "utf-8-sig" if codec == "utf-8" else codec)
        except UnicodeError:
            raise self.error(
                f"not all of it is {self.encoding}; `encoding` can name another"
            ) from None

    def read_text(self, characters: int = -1) -> str:
        with self.text() as text:
            return text.read(characters)

    def lines(self) -> Iterator[str]:
        with self.text() as text:
            for line in iter(partial(text.readline, limits.LINE_CHARACTERS), ""):
                if len(line) == limits.LINE_CHARACTERS:
                    raise TooLarge(f"{self.name}: a line is over {len(line):,} characters long")
                if "\0" in line:
                    raise self.error(_NOT_TEXT)
                yield line

    @cached_property
    def encoding(self) -> str:
        """The name of the text's encoding: the one that was stated, or else the likeliest."""
        if self.stated_encoding:
            return self.stated_encoding
        from chardet import EncodingEra, detect

        sample = self._sample()
        found = detect(
            sample,
            max_bytes=2 * _BLOCK,
            encoding_era=EncodingEra.MODERN_WEB | EncodingEra.LEGACY_ISO,
            exclude_encodings=_RARE_ENCODINGS,
            prefer_superset=True,
        )["encoding"]
        if found is None:
            raise self.error(_NOT_TEXT)
        if sample.isascii() and found.lower() == "windows-1252":
            return "utf-8"
        if sample.isascii() or found.lower().startswith("utf"):
            return found
        self.notes.add(f"Files read as {found}, which `encoding` can overrule", self.name)
        return found

    def _sample(self) -> bytes:
        """The start, and the first block that is more than ASCII, which encodings spell alike."""
        with self.open() as stream:
            start = stream.read(_BLOCK)
            blocks = iter(partial(stream.read, _BLOCK), b"") if start.isascii() else ()
            return start + next((block for block in blocks if not block.isascii()), b"")


class _Bounded(io.RawIOBase):
    """Counts what is really unpacked, since an archive's own figures may lie."""

    def __init__(self, stream: IO[bytes] | gzip.GzipFile, file: File) -> None:
        self.stream, self.file, self.count = stream, file, 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self.stream.read(len(buffer))
        self.count += len(data)
        check_size(self.file.name, self.count, self.file.most_bytes)
        buffer[: len(data)] = data
        return len(data)


def check_size(name: str, size: int, most: int) -> None:
    if size > most:
        raise TooLarge(f"{name}: it unpacks to more than the limit of {most >> 20:,} MiB")


def allowance(packed_bytes: int, most: int) -> int:
    """How far an archive of this size may unpack."""
    return min(most, max(limits.GRACE_BYTES, most >> 7, packed_bytes * limits.EXPANSION))


@contextmanager
def opened(
    paths: Sequence[Path],
    most_bytes: int = limits.TAXONOMY_BYTES,
    encoding: str | None = None,
    notes: Notes | None = None,
) -> Iterator[list[File]]:
    """Yield every file in or under the paths, in order of name. Nothing is unpacked to disk.

    Args:
        paths: Files, folders and archives.
        most_bytes: How far each may unpack.
        encoding: That of the texts, if the user has stated it.
        notes: Is told of each text that turns out not to be Unicode.
    """
    with ExitStack() as archives:
        files: list[File] = []
        for name, path in chain.from_iterable(map(walk, paths)):
            size = path.stat().st_size
            check_size(name, size, most_bytes)
            file = File(name, partial(_open, path), allowance(size, most_bytes))
            _check_gzip(file)
            files += _members(file, archives, most_bytes) if file.suffix == ".zip" else [file]
            if len(files) > limits.FILES:
                raise TooLarge(f"{name}: there are more than {limits.FILES:,} files")
        if not files:
            raise InvalidInput(f"{', '.join(path.name for path in paths)}: there is no file in it")
        yield [replace(file, stated_encoding=encoding, notes=notes or Notes()) for file in files]


@contextmanager
def opened_one(
    path: Path, encoding: str | None = None, notes: Notes | None = None
) -> Iterator[File]:
    with opened([path], encoding=encoding, notes=notes) as files:
        if len(files) > 1:
            raise InvalidInput(f"{path.name}: it holds {len(files)} files, and one is expected")
        yield files[0]


def _open(path: Path) -> IO[bytes]:
    return path.open("rb")


def walk(path: Path) -> Iterator[tuple[str, Path]]:
    if path.is_dir():
        for inner in sorted(path.rglob("*")):
            name = inner.relative_to(path).as_posix()
            if inner.is_file() and not _is_litter(name):
                yield name, inner
    elif path.is_file():
        yield path.name, path
    else:
        raise InvalidInput(f"{path.name}: there is no such file or folder")


def _check_gzip(file: File) -> None:
    """A gzipped file ends with its unpacked size. If that is too large, or the end is missing,
    unpacking it tells which, far sooner than parsing it would.
    """
    with file.source() as packed:
        if packed.read(2) != _GZIP or packed.seek(0, io.SEEK_END) < 4:
            return
        packed.seek(-4, io.SEEK_END)
        declared = int.from_bytes(packed.read(), "little")
    if declared > file.most_bytes:
        with file.open() as stream:
            while stream.read(_BLOCK):
                pass


def _members(file: File, archives: ExitStack, most: int) -> list[File]:
    try:
        archive = archives.enter_context(zipfile.ZipFile(archives.enter_context(file.source())))
    except (*DAMAGE, ValueError) as damage:
        raise file.error(f"the archive is damaged ({damage})") from None
    entries = [e for e in archive.infolist() if not e.is_dir() and not _is_litter(e.filename)]
    check_size(file.name, sum(entry.file_size for entry in entries), file.most_bytes)
    if any(entry.flag_bits & 1 for entry in entries):
        raise file.error("the archive is protected by a password")
    return [
        File(e.filename, partial(archive.open, e), allowance(e.compress_size, most))
        for e in sorted(entries, key=lambda entry: entry.filename)
    ]


def _is_litter(name: str) -> bool:
    """What operating systems and office programs leave beside a user's files."""
    return any(
        part.startswith((".", "~$", "__MACOSX")) or part.lower() in ("thumbs.db", "desktop.ini")
        for part in PurePosixPath(name).parts
    )
