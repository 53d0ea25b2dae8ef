"""The files behind what a user hands over, be it a folder, a zip or a gzipped file."""

import gzip
import io
import lzma
import math
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import chain
from pathlib import Path, PurePosixPath
from typing import IO, Any

from taxoweave_shared.errors import InvalidInput, TooLarge
from taxoweave_shared.formats import limits

_GZIP = b"\x1f\x8b"
_BLOCK = 1 << 18
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
"""In order of preference: bytes are hardly ever valid Unicode by chance."""
# What Greek and Cyrillic in their own code pages look like as Windows-1252.
_GARBLED = re.compile("[À-ÿ]{5}")
_NOT_TEXT = "it is not text in UTF-8, UTF-16 or Windows-1252; save it as UTF-8"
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
        encoding = self._encoding
        try:
            with self.open() as stream:
                yield io.TextIOWrapper(stream, "utf_8_sig" if encoding == "utf_8" else encoding)
        except UnicodeError:
            raise self.error("it mixes character sets; save it as UTF-8") from None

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
    def _encoding(self) -> str:
        from charset_normalizer import from_bytes

        matches = from_bytes(self._telling_sample(), cp_isolation=_ENCODINGS, threshold=math.inf)
        match = min(matches, key=lambda match: _ENCODINGS.index(match.encoding), default=None)
        if match is None or (match.encoding == "cp1252" and _GARBLED.search(str(match))):
            raise self.error(_NOT_TEXT)
        return match.encoding

    def _telling_sample(self) -> bytes:
        """The first block that is more than ASCII, which all character sets spell alike."""
        with self.open() as stream:
            for block in iter(partial(stream.read, _BLOCK), b""):
                if not block.isascii():
                    end = max(block.rfind(b" "), block.rfind(b"\n"))
                    # An even length ends between characters in UTF-16 too.
                    return block[: end + end % 2] if len(block) == _BLOCK and end > 0 else block
        return b""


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
def opened(paths: Sequence[Path], most_bytes: int = limits.TAXONOMY_BYTES) -> Iterator[list[File]]:
    """Every file in or under the paths, in order of name. Nothing is unpacked to disk."""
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
        yield files


@contextmanager
def opened_one(path: Path) -> Iterator[File]:
    with opened([path]) as files:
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
