"""What the desk learns from a hundred decisions, and how a language model votes, on a server."""

import csv
import os
from collections.abc import Iterator, Sequence
from statistics import fmean
from typing import Any

from benchmarks.harness import Server, gold, print_table, scratch, served, taxonomy

DECISIONS, BATCH, REQUESTS = 100, 5, 40
Gold = dict[str, set[str]]


def main() -> None:
    with scratch() as data, served(data) as server:
        print_table(("MRR on the rest, before", "After"), [learning(server)])
        if os.environ.get("TAXOWEAVE_LLM_MODEL"):
            header = ("Model", "Asked", "Chose a target", "Right", "First suggestion right")
            print_table(header, [consultation(server)])


def learning(server: Server) -> Sequence[object]:
    """KldB's gold is cast in the queue's order, with a new ranking as often as the desk asks."""
    run = aligned(server, "kldb", "esco-1.0.8-de", level=4, source_level="leaves")
    rest, before = right_targets("kldb-isco"), _rankings(server, run)
    for _ in range(DECISIONS // BATCH):
        queue = (each["id"] for each in queue_of(server, run, show="open", order="informative"))
        judged = (id for id in queue if id in rest)
        votes = [
            {"source_id": id, "target_id": target, "verdict": "accept"}
            for id in [next(judged) for _ in range(BATCH)]
            for target in sorted(rest.pop(id))
        ]
        server.post(f"{run}/votes/batch", json={"votes": votes})
        server.post(f"{run}/learn")
    return _mrr(before, rest), _mrr(_rankings(server, run), rest)


def consultation(server: Server) -> Sequence[object]:
    """On ISIC's least certain classes. Both counts are over the sources that it chose for."""
    run = aligned(server, "isic4", "isic31", level=3, source_level="leaves")
    right, rankings = right_targets("isic4-isic31"), _rankings(server, run)
    server.run(f"{run}/consultation", max_requests=REQUESTS)
    votes = server.http.get(f"{run}/votes", params={"limit": 1000}).json()["items"]
    chosen = {v["source_id"]: v["target_id"] for v in votes if v["verdict"] == "accept"}
    return (
        *(os.environ["TAXOWEAVE_LLM_MODEL"], REQUESTS, len(chosen)),
        sum(target in right.get(id, ()) for id, target in chosen.items()),
        sum(rankings[id][0] in right.get(id, ()) for id in chosen),
    )


def aligned(server: Server, *names: str, **options: object) -> str:
    source, target = (server.upload("taxonomies", taxonomy(name)) for name in names)
    return f"/v1/runs/{server.run('/v1/alignments', source=source, target=target, **options)['id']}"


def queue_of(server: Server, run: str, **query: Any) -> Iterator[Any]:
    while items := server.http.get(f"{run}/queue", params=query).json()["items"]:
        yield from items
        query["after"] = items[-1]["id"]


def _rankings(server: Server, run: str) -> dict[str, list[str]]:
    return {
        item["id"]: [each["target_id"] for each in item["suggestions"]]
        for item in queue_of(server, run, limit=500)
    }


def right_targets(task: str) -> Gold:
    found: Gold = {}
    with gold(task).open(encoding="utf-8") as file:
        for row in csv.DictReader(file):
            found.setdefault(row["source_id"], set()).add(row["target_id"])
    return found


def _mrr(rankings: dict[str, list[str]], right: Gold) -> float:
    return fmean(
        next((1 / rank for rank, to in enumerate(rankings.get(id, ()), 1) if to in targets), 0)
        for id, targets in right.items()
    )
