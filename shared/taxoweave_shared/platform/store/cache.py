"""This machine's copies of the artifacts in a bucket."""

import os
import re
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from taxoweave_shared.platform.store.folder import Folder

# A copy that was asked for this recently may be about to be opened, or opened again.
_IN_USE_SECONDS = 24 * 3600
_COPY = re.compile(r"([a-z]+)/\1_")


@dataclass(frozen=True)
class Cache:
    folder: Path
    most_bytes: int

    def get(self, key: str, pieces: Iterable[bytes]) -> Path:
        """The copy of a key, made from `pieces` if there is none."""
        path = self.folder / key
        try:
            os.utime(path, ns=(time.time_ns(), path.stat().st_mtime_ns))
        except FileNotFoundError:
            self._trim()
            Folder(self.folder).write(key, pieces)
        return path

    def prune(self, originals: Callable[[str], Iterable[str]]) -> None:
        """Drop the copies of what the bucket no longer has. `originals` lists a folder there."""
        copies = Folder(self.folder)
        keys = set(filter(_COPY.match, copies.keys()))
        for kind in {key.partition("/")[0] for key in keys}:
            keys.difference_update(originals(kind))
        for key in keys:
            copies.delete(key)
        self._trim()

    def _trim(self) -> None:
        """Drop the copies that have gone unused longest, until the rest fit."""
        copies = []
        for path in self.folder.glob("[!.]*/*"):
            with suppress(FileNotFoundError):
                copies.append((path.stat().st_atime, path.stat().st_size, path))
        excess = sum(size for _, size, _ in copies) - self.most_bytes
        for used, size, path in sorted(copies):
            if excess > 0 and time.time() - used > _IN_USE_SECONDS:
                path.unlink(missing_ok=True)
                excess -= size
