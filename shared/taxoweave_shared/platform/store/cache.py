"""This machine's copies of the artifacts in a bucket."""

import os
import time
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from uuid import uuid4

# A copy that was asked for this recently may be about to be opened, or opened again.
_IN_USE_SECONDS = 24 * 3600


@dataclass(frozen=True)
class Cache:
    folder: Path
    most_bytes: int

    def get(self, key: str, pieces: Iterable[bytes]) -> Path:
        """The copy of a key, made from `pieces` if there is none."""
        path = self.folder / key
        with suppress(FileNotFoundError):
            os.utime(path)
            return path
        self._trim()
        path.parent.mkdir(parents=True, exist_ok=True)
        partial = path.with_suffix(f".{uuid4().hex}")
        try:
            with partial.open("wb") as file:
                file.writelines(pieces)
                file.flush()
                os.fsync(file.fileno())
            return partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)

    def _trim(self) -> None:
        """Drop the copies that have gone unused longest, until the rest fit."""
        copies = []
        for path in self.folder.glob("*/*"):
            with suppress(FileNotFoundError):
                copies.append((path.stat().st_mtime, path.stat().st_size, path))
        excess = sum(size for _, size, _ in copies) - self.most_bytes
        for used, size, path in sorted(copies):
            if excess > 0 and time.time() - used > _IN_USE_SECONDS:
                path.unlink(missing_ok=True)
                excess -= size
