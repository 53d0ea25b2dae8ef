"""Bytes by key, in a folder or an S3 bucket. Every write is atomic."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from obstore.exceptions import AlreadyExistsError, BaseError
from obstore.store import LocalStore, S3Store

from taxoweave_shared.errors import Unavailable


class Objects:
    def __init__(self, place: Path | str) -> None:
        self._folder = place if isinstance(place, Path) else None
        with _explained():
            self._store = (
                LocalStore(place, mkdir=True)
                if isinstance(place, Path)
                else S3Store.from_url(place, client_options={"allow_http": True})
            )

    def put(self, key: str, content: bytes | Path | IO[bytes] = b"") -> None:
        with _explained():
            self._store.put(key, content)
        if self._folder and content:
            # obstore renames the file into place, but leaves it to the page cache.
            with suppress(FileNotFoundError), (self._folder / key).open("rb+") as file:
                os.fsync(file.fileno())

    def create(self, key: str, content: bytes) -> None:
        """Write a key unless it exists."""
        with _explained(), suppress(AlreadyExistsError):
            self._store.put(key, content, mode="create")

    def read(self, key: str) -> Iterator[bytes]:
        """The content in pieces. Raises `FileNotFoundError`."""
        with _explained():
            yield from map(bytes, self._store.get(key).stream())

    def exists(self, key: str) -> bool:
        with _explained(), suppress(FileNotFoundError):
            return bool(self._store.head(key))
        return False

    def keys(self, folder: str | None = None) -> list[str]:
        with _explained():
            return [
                entry["path"]
                for batch in self._store.list(folder, chunk_size=1000)
                for entry in batch
            ]

    def delete(self, key: str) -> None:
        with _explained(), suppress(FileNotFoundError):
            self._store.delete(key)


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except BaseError as error:
        cause = str(error).partition("\n")[0]
        raise Unavailable(f"the artifact store failed: {cause}") from error
