"""Kills a server a hundred times while a client writes, and looks for what it acknowledged."""

import random
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import count
from threading import Event
from typing import Any

import httpx
import psutil

from benchmarks.harness import Server, print_table, scratch, served
from taxoweave_shared.contracts.values import EXAMPLE_SOURCE, EXAMPLE_TAXONOMY

KILLS = 100
TASK = {"source": EXAMPLE_SOURCE, "target": EXAMPLE_TAXONOMY, "encoder": "none"}
Acknowledged = dict[str, list[str]]


def main() -> None:
    acknowledged: Acknowledged = defaultdict(list)
    chance = random.Random(0)
    with scratch() as folder, ThreadPoolExecutor(1) as client:
        with served(folder) as server:
            first = server.run("/v1/alignments", **TASK)
        for life in range(KILLS):
            with served(folder) as server:
                warm = Event()
                writing = client.submit(_write, server, first["id"], life, warm, acknowledged)
                warm.wait(60)
                time.sleep(chance.uniform(0, 0.6))
                psutil.Process(server.pid).kill()
                writing.result()
        with served(folder) as server:
            kept = _kept(server, first, acknowledged)
    print_table(
        (f"After {KILLS} kills", "Acknowledged", "Lost"),
        ((kind, len(ids), len(set(ids) - kept[kind])) for kind, ids in acknowledged.items()),
    )


def _write(server: Server, run: str, life: int, warm: Event, acknowledged: Acknowledged) -> None:
    """Until the server dies."""
    with suppress(httpx.TransportError):
        for turn in count():
            mark = f"mark {life} {turn}"
            vote = {"source_id": "a", "target_id": "11", "verdict": "accept", "comment": mark}
            server.post(f"/v1/runs/{run}/votes", json=vote)
            acknowledged["Votes"].append(mark)
            upload = server.post("/v1/corpora", files={"file": ("marks.txt", mark)})
            acknowledged["Uploads"].append(upload["id"])
            warm.set()
            if turn == 1:
                source = [*EXAMPLE_SOURCE, {"id": "c", "label": mark}]
                started = server.post("/v1/alignments", json=TASK | {"source": source})
                acknowledged["Runs"].append(started["id"])


def _kept(server: Server, first: Any, acknowledged: Acknowledged) -> dict[str, set[str]]:
    """A run counts as kept if it finishes, and an upload if its text can be read."""

    def is_whole(corpus: str) -> bool:
        manifest = server.http.get(f"/v1/artifacts/{corpus}")
        paths = [f"/v1/artifacts/{shard}" for shard in manifest.json().get("shards", ["lost"])]
        return all(server.http.get(path).is_success for path in [f"/v1/corpora/{corpus}", *paths])

    def succeeds(run: str) -> bool:
        with suppress(RuntimeError):
            return bool(server.follow({"id": run, "status": "queued"}))
        return False

    votes: list[str] = []
    path = f"/v1/runs/{first['id']}/votes"
    while page := server.http.get(path, params={"offset": len(votes)}).json()["items"]:
        votes += (vote["comment"] for vote in page)
    return {
        "Votes": set(votes),
        "Runs": set(filter(succeeds, acknowledged["Runs"])),
        "Uploads": set(filter(is_whole, acknowledged["Uploads"])),
    }
