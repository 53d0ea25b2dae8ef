"""Objects as files that only their owner can read."""

import math
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

from filelock import FileLock

from taxoweave_shared.errors import Unavailable
from taxoweave_shared.platform.scratch import temporary_folder
from taxoweave_shared.platform.store.objects import Objects

_PIECE_BYTES = 1 << 20


class Folder(Objects):
    def __init__(self, root: Path) -> None:
        self._root = root
        with _explained():
            root.mkdir(0o700, parents=True, exist_ok=True)

    def put(self, key: str, content: bytes | Path = b"") -> None:
        if isinstance(content, Path):
            self.write(key, _pieces(content))
        elif content:
            self.write(key, [content])
        else:
            with _explained():
                self._settle(key, None)

    def write(self, key: str, pieces: Iterable[bytes]) -> None:
        """The file is on the disk before it has its name, so a crash leaves all of it or none."""
        with _explained(), temporary_folder(self._root) as folder:
            (draft := folder / "object").touch(0o600)
            with draft.open("wb") as file:
                file.writelines(pieces)
                file.flush()
                os.fsync(file.fileno())
            self._settle(key, draft)
            sync_folder((self._root / key).parent)

    def create(self, key: str, content: bytes) -> None:
        if not self.exists(key):
            self.put(key, content)

    def read(self, key: str) -> Iterator[bytes]:
        with _explained():
            yield from _pieces(self._root / key)

    def exists(self, key: str) -> bool:
        return (self._root / key).is_file()

    def written(self, folder: str | None = None) -> dict[str, float]:
        found: dict[str, float] = {}
        with _explained(), suppress(FileNotFoundError):
            with os.scandir(self._root / (folder or "")) as scan:
                entries = [each for each in scan if not each.name.startswith(".")]
            for entry in entries:
                key = f"{folder}/{entry.name}" if folder else entry.name
                with suppress(FileNotFoundError):
                    found |= self.written(key) if entry.is_dir() else {key: entry.stat().st_mtime}
        return found

    def delete(self, key: str) -> None:
        path = self._root / key
        # Windows refuses while a process has the file open. A later sweep gets it.
        with _explained(), suppress(*([PermissionError] if os.name == "nt" else [])):
            path.unlink(missing_ok=True)
        if key.count("/") > 1:
            with suppress(OSError):
                path.parent.rmdir()

    @contextmanager
    def sweeping(self) -> Iterator[float]:
        with FileLock(self._root / ".sweep", mode=0o600).acquire(poll_interval=0.005):
            yield math.inf

    def wait_for_sweeps(self) -> None:
        with _explained(), self.sweeping():
            pass

    def _settle(self, key: str, draft: Path | None) -> None:
        path = self._root / key
        while True:
            for parent in reversed(Path(key).parents):
                with suppress(FileExistsError):
                    (self._root / parent).mkdir(0o700)
            try:
                draft.replace(path) if draft else path.touch(0o600)
            except FileNotFoundError:
                # Whoever deletes a folder's last key removes the folder.
                if draft and not draft.exists():
                    raise
            else:
                return


def sync_folder(folder: Path) -> None:
    """Put a folder's list of names on the disk. Windows has no way to ask for it."""
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)


def _pieces(path: Path) -> Iterator[bytes]:
    with path.open("rb") as file:
        yield from iter(partial(file.read, _PIECE_BYTES), b"")


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except FileNotFoundError:
        raise
    except OSError as error:
        raise Unavailable(f"the artifact store failed: {error.strerror}") from error
