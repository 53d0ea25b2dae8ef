"""Temporary folders that are cleared away even if their process is killed.

Each has a lock beside it, which the system releases when the process ends, however it ends.
"""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from uuid import uuid4

from filelock import FileLock

_PREFIX = ".taxoweave-"
_default: Path | None = None


def use(parent: Path) -> None:
    """Make this process's temporary folders here, unless they name a place of their own."""
    global _default
    _default = parent


@contextmanager
def temporary_folder(parent: Path | None = None) -> Iterator[Path]:
    """A new folder that only this user can open."""
    parent = parent or _default or Path(tempfile.gettempdir())
    parent.mkdir(0o700, parents=True, exist_ok=True)
    with _claimed(parent / f"{_PREFIX}{uuid4().hex}", wait=True) as folder:
        folder.mkdir(0o700)
        yield folder


def clear_abandoned(parent: Path) -> None:
    """Remove the temporary folders in `parent` whose processes have gone."""
    for folder in {path.with_suffix("") for path in parent.glob(f"{_PREFIX}*")}:
        with suppress(OSError), _claimed(folder, wait=False):  # A lock's Timeout is an OSError.
            pass


@contextmanager
def _claimed(folder: Path, wait: bool) -> Iterator[Path]:
    lock = folder.with_suffix(".lock")
    claim = FileLock(lock, blocking=wait, mode=0o600, thread_local=False)
    claim.acquire()
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)
        claim.release()
        with suppress(OSError):
            lock.unlink()
