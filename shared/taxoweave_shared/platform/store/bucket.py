"""Objects in an S3 bucket."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from pathlib import Path
from uuid import uuid4

from obstore.exceptions import AlreadyExistsError, BaseError
from obstore.store import S3Store

from taxoweave_shared.errors import Unavailable
from taxoweave_shared.platform.store.objects import Objects

STALL = timedelta(minutes=2)
"""A transfer fails when nothing moves for this long, however long it has taken so far."""
_UNLIMITED = timedelta(days=7)
_SWEEP_SECONDS = 60


class Bucket(Objects):
    def __init__(self, url: str) -> None:
        with _explained():
            self._store = S3Store.from_url(
                url,
                client_options={"allow_http": True, "timeout": _UNLIMITED, "read_timeout": STALL},
            )

    def put(self, key: str, content: bytes | Path = b"") -> None:
        with _explained():
            self._store.put(key, content)

    def create(self, key: str, content: bytes) -> None:
        with _explained(), suppress(AlreadyExistsError):
            self._store.put(key, content, mode="create")

    def read(self, key: str) -> Iterator[bytes]:
        with _explained():
            yield from map(bytes, self._store.get(key).stream())

    def exists(self, key: str) -> bool:
        with _explained(), suppress(FileNotFoundError):
            return bool(self._store.head(key))
        return False

    def written(self, folder: str | None = None) -> dict[str, float]:
        with _explained():
            return {
                entry["path"]: entry["last_modified"].timestamp()
                for batch in self._store.list(folder, chunk_size=1000)
                for entry in batch
            }

    def delete(self, key: str) -> None:
        with _explained(), suppress(FileNotFoundError):
            self._store.delete(key)

    @contextmanager
    def sweeping(self) -> Iterator[float]:
        """A bucket has no locks. The mark's deadline lets others go on if this process dies."""
        deadline = int(time.time()) + _SWEEP_SECONDS
        self.put(mark := f"sweep/{deadline}-{uuid4().hex}")
        try:
            yield deadline - _SWEEP_SECONDS / 2
        finally:
            self.delete(mark)

    def wait_for_sweeps(self) -> None:
        while marks := self.keys("sweep"):
            for mark in marks:
                if int(mark.removeprefix("sweep/").partition("-")[0]) < time.time():
                    self.delete(mark)
            time.sleep(0.05)


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except BaseError as error:
        cause = str(error).partition("\n")[0]
        raise Unavailable(f"the artifact store failed: {cause}") from error
