"""Bytes by key, in a folder or an S3 bucket. Every write is atomic."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import AbstractContextManager
from pathlib import Path


class Objects(ABC):
    @abstractmethod
    def put(self, key: str, content: bytes | Path = b"") -> None: ...

    @abstractmethod
    def create(self, key: str, content: bytes) -> None:
        """Write a key unless it exists."""

    @abstractmethod
    def read(self, key: str) -> Iterator[bytes]:
        """The content in pieces. Raises `FileNotFoundError`."""

    @abstractmethod
    def exists(self, key: str) -> bool: ...

    @abstractmethod
    def written(self, folder: str | None = None) -> dict[str, float]:
        """When each key under a folder was last written, in seconds since the epoch."""

    @abstractmethod
    def delete(self, key: str) -> None: ...

    @abstractmethod
    def sweeping(self) -> AbstractContextManager[float]:
        """Keep `wait_for_sweeps` waiting. Gives the time by which the sweep must have ended."""

    @abstractmethod
    def wait_for_sweeps(self) -> None: ...

    def keys(self, folder: str | None = None) -> list[str]:
        return sorted(self.written(folder))

    def get(self, key: str) -> bytes | None:
        try:
            return b"".join(self.read(key))
        except FileNotFoundError:
            return None
