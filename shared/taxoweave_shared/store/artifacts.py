"""Immutable artifacts named by their content, and the record of which recipe gave which result."""

import hashlib
import re
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from obstore.exceptions import AlreadyExistsError
from obstore.store import LocalStore

from taxoweave_shared.errors import NotFound

T = TypeVar("T")
_DIGITS = 32


def is_id(kind: str, text: str) -> bool:
    match = re.fullmatch(rf"([a-z]+)_[0-9a-f]{{{_DIGITS}}}", text)
    return match is not None and match[1] == kind


@dataclass(frozen=True)
class Store:
    """Every write is atomic and create-only, so processes can share a store without locks.

    An id is `<kind>_<hash of the content>`. Readers name the kind that they expect.
    """

    folder: Path

    def put(self, kind: str, content: bytes | Path) -> str:
        if isinstance(content, Path):
            with content.open("rb") as file:
                digest = hashlib.file_digest(file, "sha256")
        else:
            digest = hashlib.sha256(content)
        artifact = f"{kind}_{digest.hexdigest()[:_DIGITS]}"
        self._create(f"{kind}/{artifact}", content)
        return artifact

    def path(self, kind: str, artifact: str) -> Path:
        """A local file with the artifact's content, to read or to map."""
        path = self.folder / kind / artifact
        if not is_id(kind, artifact) or not path.is_file():
            raise NotFound(f"there is no {kind} with the id {artifact!r}")
        return path

    def put_json(self, kind: str, value: object) -> str:
        return self.put(kind, msgspec.json.encode(value))

    def get_json(self, kind: str, artifact: str, shape: type[T]) -> T:
        return msgspec.json.decode(self.path(kind, artifact).read_bytes(), type=shape)

    def recall(self, recipe: object) -> Any:
        """The result that was recorded for a recipe, or None."""
        with suppress(FileNotFoundError):
            return msgspec.json.decode(self._objects.get(_recipe_key(recipe)).bytes().to_bytes())
        return None

    def record(self, recipe: object, result: object) -> None:
        """Keep a recipe's result. The first record stands."""
        self._create(_recipe_key(recipe), msgspec.json.encode(result))

    @cached_property
    def _objects(self) -> LocalStore:
        return LocalStore(self.folder, mkdir=True)

    def _create(self, key: str, content: bytes | Path) -> None:
        with suppress(AlreadyExistsError):
            self._objects.put(key, content, mode="create")


def _recipe_key(recipe: object) -> str:
    return "recipe/" + hashlib.sha256(msgspec.json.encode(recipe, order="sorted")).hexdigest()
