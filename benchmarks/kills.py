"""Kills a server or a backup in the middle of its work, and looks for what was acknowledged."""

import asyncio
import gzip
import multiprocessing
import os
import random
import socket
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count, cycle, islice
from pathlib import Path
from threading import Timer
from typing import Any

import httpx
import sqlalchemy as sa

from benchmarks.harness import Server, is_up, print_table, scratch
from taxoweave.cli import administration
from taxoweave_gateway import launcher
from taxoweave_gateway.catalog import tables
from taxoweave_gateway.catalog.database import open_sqlite
from taxoweave_gateway.library.backup import restore
from taxoweave_shared.contracts.base import SERVICES
from taxoweave_shared.contracts.values import EXAMPLE_SOURCE, EXAMPLE_TAXONOMY
from taxoweave_shared.errors import TaxoweaveError
from taxoweave_shared.platform.settings import Settings
from taxoweave_shared.platform.store.artifacts import RECENT, Store

KILLS = 300
TERMS = 600
TASK = {"source": EXAMPLE_SOURCE, "target": EXAMPLE_TAXONOMY, "encoder": "none"}
# Each process is forked from one that has done the imports, which are most of a start.
_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload(
    [__name__, "uvicorn", "taxoweave_gateway.app", *(f"taxoweave_{name}.app" for name in SERVICES)]
)


def main() -> None:
    with scratch() as folder:
        client = Client(folder)
        lives = client.write, client.apply, client.delete, client.back_up
        for life in islice(cycle(lives), KILLS):
            life()
        with _served(client.data) as (server, _):
            kept = client.kept(server)
        print_table(("Killed inside", "Kills"), client.cut_short.items())
        print_table(
            (f"After {KILLS} kills", "Acknowledged", "Lost"),
            (
                (kind, len(done), len(set(done) - kept[kind]))
                for kind, done in client.acknowledged.items()
            ),
        )
        print_table(("Left behind", "Count"), client.left_behind().items())


class Client:
    """Each life repeats one kind of work. The kill comes at a random moment of its usual time."""

    def __init__(self, folder: Path) -> None:
        self.data, self._backup = folder / "data", folder / "all.tar"
        self.acknowledged: dict[str, list[str]] = defaultdict(list)
        self.cut_short: Counter[str] = Counter()
        self._marks = (f"mark {number:05}." for number in count())
        self._terms = (f"term {number}" for number in range(TERMS))
        self._texts: dict[str, str] = {}
        self._doubtful: set[str] = set()
        """Corpora whose deletion got no answer. Each may be whole or gone."""
        self._whole_backups: set[str] = set()
        self._chance, self._usual, self._doing = random.Random(0), dict[str, float](), ""
        with _served(self.data) as (server, _):
            self._aligned = f"/v1/runs/{server.run('/v1/alignments', **TASK)['id']}"
            terms = [f"term {number}" for number in range(TERMS)]
            request = {"taxonomy": EXAMPLE_TAXONOMY, "terms": terms, "encoder": "none"}
            placed = server.run("/v1/placements", **request)
            self._placed, self._entry = f"/v1/runs/{placed['id']}", placed["entry"]

    def write(self) -> None:
        with self._life() as (server, arm):
            for turn in count():
                mark = next(self._marks)
                with self._step("Vote"):
                    vote = {"source_id": "a", "target_id": "11", "verdict": "accept"}
                    server.post(f"{self._aligned}/votes", json=vote | {"comment": mark})
                self.acknowledged["Votes"].append(mark)
                with self._step("Upload", arm if turn == 5 else None):
                    corpus = server.post("/v1/corpora", files={"file": (f"{mark}txt", mark)})["id"]
                self.acknowledged["Uploads"].append(corpus)
                self._texts[corpus] = mark
                if turn == 4:
                    source = [*EXAMPLE_SOURCE, {"id": "c", "label": f"source {len(self._texts)}"}]
                    run = server.post("/v1/alignments", json=TASK | {"source": source})
                    self.acknowledged["Runs"].append(run["id"])

    def apply(self) -> None:
        with self._life() as (server, arm):
            for turn, term in enumerate(self._terms):
                with self._step("Vote"):
                    vote = {"source_id": term, "target_id": "12", "verdict": "accept"}
                    server.post(f"{self._placed}/votes", json=vote)
                with self._step("Apply", arm if turn == 1 else None):
                    server.post(f"{self._placed}/apply", json={})
                self.acknowledged["Applied terms"].append(term)

    def delete(self) -> None:
        with self._life() as (server, arm):
            for turn, corpus in enumerate(sorted(self._texts.keys() - self._doubtful)):
                self._doubtful.add(corpus)
                with self._step("Delete", arm if turn == 1 else None):
                    server.http.delete(f"/v1/corpora/{corpus}").raise_for_status()
                self.acknowledged["Deletions"].append(corpus)

    def back_up(self) -> None:
        """One backup ends, and the next is killed. The file must then hold all earlier votes."""
        for is_doomed in False, True:
            process = _FORKS.Process(target=_back_up, args=(self.data, self._backup))
            process.start()
            start = time.monotonic()
            process.join(self._moment("Backup") if is_doomed else None)
            if not is_doomed:
                assert process.exitcode == 0
                self._usual["Backup"] = time.monotonic() - start
        self.cut_short["Backup" if process.is_alive() else "Nothing"] += 1
        process.kill()
        process.join()
        self.acknowledged["Backups"].append(mark := next(self._marks))
        if set(self.acknowledged["Votes"]) <= _comments_in(self._backup):
            self._whole_backups.add(mark)

    def kept(self, server: Server) -> dict[str, set[str]]:
        """A run is kept if it ends, an upload if it can be read, and a deletion if it stands."""
        get = server.http.get

        def is_listed(corpus: str) -> bool:
            return get(f"/v1/corpora/{corpus}").is_success

        def is_whole(corpus: str) -> bool:
            if not is_listed(corpus):
                return corpus in self._doubtful
            shard = get(f"/v1/artifacts/{corpus}").json().get("shards", ["lost"])[0]
            answer = get(f"/v1/artifacts/{shard}")
            return answer.is_success and self._texts[corpus] in _text(answer.content)

        def succeeds(run: str) -> bool:
            with suppress(RuntimeError):
                return bool(server.follow({"id": run, "status": "queued"}))
            return False

        votes: list[str] = []
        while page := get(f"{self._aligned}/votes", params={"offset": len(votes)}).json()["items"]:
            votes += (vote["comment"] for vote in page)
        taxonomy = get(f"/v1/taxonomies/{self._entry}/export", params={"format": "json"}).text
        runs = set(filter(succeeds, self.acknowledged["Runs"]))
        everything = "".join(_text(path.read_bytes()) for path in _files(self.data))
        return {
            "Votes": set(votes),
            "Uploads": set(filter(is_whole, self.acknowledged["Uploads"])),
            "Runs": runs,
            "Applied terms": {
                t for t in self.acknowledged["Applied terms"] if f'"{t}"' in taxonomy
            },
            "Deletions": {
                corpus
                for corpus in self.acknowledged["Deletions"]
                if not (is_listed(corpus) or f'"text":"{self._texts[corpus]}"' in everything)
            },
            "Backups": self._whole_backups,
        }

    def left_behind(self) -> dict[str, int]:
        _back_up(self.data, self._backup)
        temporary = list(self.data.parent.rglob(".taxoweave-*"))
        unnamed = list(self.data.glob(f"artifacts/hold/{RECENT}/*"))
        return {"Temporary folders": len(temporary), "Artifacts that wait to expire": len(unnamed)}

    @contextmanager
    def _life(self) -> Iterator[tuple[Server, Callable[[float], None]]]:
        """Gives a server, and a function that kills it in so many seconds."""
        with _served(self.data) as (server, kill):
            try:
                yield server, lambda seconds: Timer(seconds, kill).start()
            except httpx.TransportError:
                self.cut_short[self._doing] += 1
            else:
                raise RuntimeError("the work ran out before the kill came")

    @contextmanager
    def _step(self, name: str, arm: Callable[[float], None] | None = None) -> Iterator[None]:
        self._doing, start = name, time.monotonic()
        if arm:
            arm(self._moment(name))
        yield
        self._usual[name] = min(time.monotonic() - start, 1.5 * self._usual.get(name, 60))

    def _moment(self, name: str) -> float:
        return self._chance.uniform(0, self._usual[name])


@contextmanager
def _served(data: Path) -> Iterator[tuple[Server, Callable[[], None]]]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    process = _FORKS.Process(target=_serve, args=(data, port))
    process.start()
    try:
        with httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=600) as http:
            while process.is_alive() and not is_up(http):
                time.sleep(0.05)
            yield Server(http, process.pid or 0), process.kill
    finally:
        process.kill()
        process.join()


def _serve(data: Path, port: int) -> None:
    settings = Settings(data=data, cores=1, log_level="WARNING", database_url=None, store_url=None)
    asyncio.run(launcher.serve("all", "127.0.0.1", port, settings))


def _back_up(data: Path, out: Path) -> None:
    os.environ.update({f"TAXOWEAVE_{name}": "" for name in ("URL", "DATABASE_URL", "STORE_URL")})
    os.environ["TAXOWEAVE_DATA"] = str(data)
    administration.backup(out)


def _comments_in(backup: Path) -> set[Any]:
    """Those of the votes that restoring it gives."""
    with suppress(TaxoweaveError), scratch() as folder:
        catalog = open_sqlite(folder / "catalog.sqlite")
        restore(catalog, Store(folder / "artifacts"), backup)
        with catalog.connect() as connection:
            comments = set(connection.scalars(sa.select(tables.votes.c.comment)))
        catalog.dispose()
        return comments
    return set()


def _files(folder: Path) -> list[Path]:
    return [path for path in folder.rglob("*") if path.is_file()]


def _text(content: bytes) -> str:
    return (gzip.decompress(content) if content[:2] == b"\x1f\x8b" else content).decode("latin-1")
