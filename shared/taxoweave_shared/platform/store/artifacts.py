"""Immutable artifacts named by their content, and the record of which recipe gave which result."""

import hashlib
import re
import zlib
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from taxoweave_shared.errors import Conflict, NotFound
from taxoweave_shared.platform.store.cache import Cache
from taxoweave_shared.platform.store.objects import Objects

T = TypeVar("T")
FORMAT = 1
"""Raised when a release writes artifacts that the one before would misread."""
_DIGITS = 32
_CHECK_DIGITS = 8
_ID = rf"([a-z]+)_[0-9a-f]{{{_DIGITS}}}"


def is_id(kind: str, text: str) -> bool:
    match = re.fullmatch(_ID, text)
    return match is not None and match[1] == kind


def ids_in(value: object) -> set[str]:
    """The artifacts that a request or a result names. Users' own ids fail the check digits."""
    text = msgspec.json.encode(value).decode()
    alike = (match[0][1:-1] for match in re.finditer(f'"{_ID}"', text))
    return {each for each in alike if each == _with_check(each[:-_CHECK_DIGITS])}


def id_of(kind: str, content: bytes | Path) -> str:
    if isinstance(content, Path):
        with content.open("rb") as file:
            digest = hashlib.file_digest(file, "sha256")
    else:
        digest = hashlib.sha256(content)
    return _with_check(f"{kind}_{digest.hexdigest()[: _DIGITS - _CHECK_DIGITS]}")


def _with_check(name: str) -> str:
    return f"{name}{zlib.crc32(name.encode()):0{_CHECK_DIGITS}x}"


def key_of(artifact: str) -> str:
    return f"{artifact.partition('_')[0]}/{artifact}"


@dataclass(frozen=True)
class Store:
    """Nothing is ever changed in place, so processes can share a store without locks.

    An id is `<kind>_<hash of the content><check digits>`. Readers name the kind that they expect.
    """

    folder: Path
    """The artifacts, or with a `url` this machine's copies of some."""
    url: str | None = None
    cache_bytes: int = 0

    @cached_property
    def objects(self) -> Objects:
        return Objects(self.url or self.folder)

    def claim(self) -> None:
        """Mark the store with this release's format, or refuse it if a newer one has."""
        formats = [int(key.removeprefix("format/")) for key in self.objects.keys("format")]
        if max(formats, default=0) > FORMAT:
            raise Conflict("the artifact store is from a newer release of Taxoweave: upgrade")
        if FORMAT not in formats:
            self.objects.put(f"format/{FORMAT}")

    def put(self, kind: str, content: bytes | Path) -> str:
        artifact = id_of(kind, content)
        self.objects.put(key_of(artifact), content)
        return artifact

    def exists(self, artifact: str) -> bool:
        return re.fullmatch(_ID, artifact) is not None and self.objects.exists(key_of(artifact))

    def path(self, kind: str, artifact: str) -> Path:
        """A local file with the artifact's content, to read or to map."""
        if is_id(kind, artifact):
            key = key_of(artifact)
            with suppress(FileNotFoundError):
                if self.url:
                    return Cache(self.folder, self.cache_bytes).get(key, self.objects.read(key))
                return (self.folder / key).resolve(strict=True)
        raise NotFound(f"there is no {kind} with the id {artifact!r}")

    def put_json(self, kind: str, value: object) -> str:
        return self.put(kind, msgspec.json.encode(value))

    def get_json(self, kind: str, artifact: str, shape: type[T]) -> T:
        return msgspec.json.decode(self.path(kind, artifact).read_bytes(), type=shape)

    def delete(self, artifact: str) -> None:
        """For `holds.sweep`, which knows what is in use."""
        self.objects.delete(key_of(artifact))
        (self.folder / key_of(artifact)).unlink(missing_ok=True)

    def recall(self, recipe: object) -> Any:
        """The result that was recorded for a recipe, or None. Its artifacts may be gone."""
        with suppress(FileNotFoundError, msgspec.DecodeError):
            return msgspec.json.decode(b"".join(self.objects.read(_recipe_key(recipe))))
        return None

    def record(self, recipe: object, result: object) -> None:
        """Keep a recipe's result. The first record stands."""
        self.objects.create(_recipe_key(recipe), msgspec.json.encode(result))

    def forget_freed_terms(self) -> None:
        """Drop the records of terms that are gone, since their previews quote a corpus."""
        for key in self.objects.keys("recipe"):
            with suppress(FileNotFoundError, msgspec.DecodeError):
                result = msgspec.json.decode(b"".join(self.objects.read(key)))
                if not all(map(self.exists, ids_in(result.get("terms")))):
                    self.objects.delete(key)

    def forget(self, recipe: object) -> None:
        self.objects.delete(_recipe_key(recipe))


def _recipe_key(recipe: object) -> str:
    return "recipe/" + hashlib.sha256(msgspec.json.encode(recipe, order="sorted")).hexdigest()
