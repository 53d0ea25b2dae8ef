"""How much of a published crosswalk carries over to a new version of ESCO."""

import csv
from collections import Counter
from collections.abc import Iterator
from typing import Any

from benchmarks.harness import Server, gold, print_table, scratch, served, taxonomy

CROSSWALKS = (
    ("cp2011-esco", "cp2011", "esco-1.0.8-en", "esco-1.2.0-en"),
    ("onet-esco", "onet-2019", "esco-1.1.0-en", "esco-1.2.0-en"),
)
EVENTS = ("was removed", "was renamed", "was moved", "has a new description")


def main() -> None:
    header = ("Crosswalk", "From", "To", "Decided sources", "Carried", "Queued")
    with scratch() as data, served(data) as server:
        rows = (
            [task, old, new, *carry(server, task, source, old, new)]
            for task, source, old, new in CROSSWALKS
        )
        print_table((*header, *(f"A match {event}" for event in EVENTS)), rows)


def carry(server: Server, task: str, *names: str) -> list[int]:
    """The gold mapping is cast as votes on the old version."""
    source, old, new = (server.upload("taxonomies", taxonomy(name)) for name in names)
    first = server.run("/v1/alignments", source=source, target=old, encoder="none")["id"]
    with gold(task).open() as file:
        votes = [
            {"source_id": row["source_id"], "target_id": row["target_id"], "verdict": "accept"}
            for row in csv.DictReader(file)
        ]
    server.post(f"/v1/runs/{first}/votes/batch", json={"votes": votes})
    second = server.run(f"/v1/runs/{first}/carry-over", target=new)["id"]
    before, after = (server.http.get(f"/v1/runs/{run}/progress").json() for run in (first, second))
    changes = [item["change"]["reason"] for item in changed(server, second)]
    events = Counter(event for change in changes for event in EVENTS if event in change)
    counts = before["statuses"]["accepted"], after["statuses"]["accepted"], after["changed"]
    return [*counts, *(events[event] for event in EVENTS)]


def changed(server: Server, run: str) -> Iterator[Any]:
    query = {"show": "changed"}
    while items := server.http.get(f"/v1/runs/{run}/queue", params=query).json()["items"]:
        yield from items
        query["after"] = items[-1]["id"]
