"""Where a process keeps its jobs, and how it tells whether another worker there is alive."""

import logging
import sqlite3
from contextlib import closing, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol

from taxoweave_shared.errors import Conflict, Unavailable
from taxoweave_shared.platform.logs import log

if TYPE_CHECKING:
    from psycopg import Connection

# A worker that is frozen or cut off keeps its connection open. The server ends it after this.
_SILENCE_SECONDS = 30
ONLY_IDS = 1
"""The version of a file whose jobs have their requests and results in the store."""


class JobDatabase(Protocol):
    @property
    def url(self) -> str: ...

    @property
    def worker(self) -> str:
        """This process's name there. A restarted server has the same, and resumes its jobs."""

    def open(self) -> None: ...

    def beat(self) -> None:
        """Show that this worker is alive."""

    def is_alive(self, worker: str) -> bool: ...

    def erase_deleted(self) -> None:
        """Give back the space of deleted rows, and with it what they held."""

    def close(self) -> None: ...


@dataclass
class Sqlite:
    """A file that one process has to itself."""

    path: Path
    worker: str = "local"

    @property
    def url(self) -> str:
        return f"sqlite:///{self.path}"

    def open(self) -> None:
        from filelock import FileLock, Timeout

        self.path.parent.mkdir(0o700, parents=True, exist_ok=True)
        self._lock = FileLock(
            self.path.with_suffix(".lock"), blocking=False, mode=0o600, thread_local=False
        )
        try:
            self._lock.acquire()
        except Timeout:
            raise Conflict(f"another server is using {self.path}") from None
        if not self.is_sound():
            # It holds nothing that cannot be done again: the catalog has the runs to resume.
            log(
                "the job database is damaged, and starts anew", logging.WARNING, path=str(self.path)
            )
            for file in self.path.parent.glob(f"{self.path.name}*"):
                file.unlink()
        if not self.path.exists():
            self.path.touch(0o600)
            with closing(sqlite3.connect(self.path)) as connection:
                connection.execute(f"PRAGMA user_version = {ONLY_IDS}")
        with closing(sqlite3.connect(self.path)) as connection:
            connection.execute("PRAGMA journal_mode=WAL")

    def beat(self) -> None:
        pass

    def is_alive(self, worker: str) -> bool:
        return worker == self.worker

    def erase_deleted(self) -> None:
        with closing(sqlite3.connect(self.path, timeout=5)) as connection:
            connection.execute("VACUUM")
            connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def close(self) -> None:
        self._lock.release()

    def is_sound(self) -> bool:
        if not self.path.exists():
            return True
        try:
            with closing(sqlite3.connect(self.path, timeout=30)) as connection:
                return bool(connection.execute("PRAGMA quick_check").fetchone() == ("ok",))
        except sqlite3.OperationalError:
            raise  # It is locked, or its disk is full.
        except sqlite3.DatabaseError:
            return False


@dataclass
class Postgres:
    """Shared by any number of workers. Each holds an advisory lock for as long as it lives."""

    url: str = field(repr=False)
    worker: str
    _connection: "Connection[Any] | None" = None

    def open(self) -> None:
        self.beat()

    def beat(self) -> None:
        self._ask("SELECT pg_try_advisory_lock_shared(hashtextextended(%s, 0))", self.worker)

    def is_alive(self, worker: str) -> bool:
        return not self._ask("SELECT pg_try_advisory_xact_lock(hashtextextended(%s, 0))", worker)

    def erase_deleted(self) -> None:
        """This locks the tables for a moment. Other rows hold only ids, and autovacuum has them."""
        import psycopg

        with psycopg.connect(self.url, autocommit=True, connect_timeout=10) as connection:
            for table in "workflow_input", "workflow_output", "operation_outputs":
                connection.execute(f"VACUUM (FULL, ANALYZE) dbos.{table}")

    def close(self) -> None:
        if self._connection:
            self._connection.close()
        self._connection = None

    def _ask(self, question: str, worker: str) -> bool:
        import psycopg

        try:
            if not self._connection:
                self._connection = psycopg.connect(self.url, autocommit=True, connect_timeout=10)
                self._connection.execute(f"SET idle_session_timeout = '{_SILENCE_SECONDS}s'")
            return self._connection.execute(question, [worker]).fetchone() == (True,)
        except psycopg.OperationalError as error:
            with suppress(psycopg.Error):
                self.close()
            raise Unavailable(f"the database cannot be reached: {error}") from error
