"""The largest requests and the worst shapes, against a server that is killed if it passes 2 GB."""

import csv
import gzip
import json
import random
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from io import StringIO
from itertools import count, cycle, islice
from pathlib import Path
from string import ascii_lowercase
from threading import Event
from typing import Any

import httpx
import psutil

from benchmarks.harness import DATA, Server, print_table, scratch, served, taxonomy

CAP = 2e9
AT_ONCE = 4
ESCO = "esco-1.2.0-en"
_chance, _names = random.Random(0), count()


def main() -> None:
    with scratch() as folder:
        print_table(("Shape", "Size", "Seconds", "At ten times", "Ratio"), shapes(folder))
        prepare(folder)
        header = "Request", "Status", "Seconds", "Peak GB", "Slowest `/healthz`, s"
        print_table(header, requests(folder))


@dataclass
class Strain:
    peak: float = 0
    slowest_probe: float = 0


@contextmanager
def capped(server: Server) -> Iterator[Strain]:
    """Probes the server's health, and kills it once it and its children hold more than `CAP`."""
    strain, done, root = Strain(), Event(), psutil.Process(server.pid)

    def weigh() -> None:
        while not strain.peak or not done.wait(0.05):
            with suppress(psutil.NoSuchProcess):
                size = sum(each.memory_info().rss for each in (root, *root.children(True)))
                strain.peak = max(strain.peak, size)
            if strain.peak > CAP:
                root.kill()
                raise MemoryError(f"the server passed {CAP / 1e9:g} GB")

    def probe() -> None:
        while not done.wait(0.05):
            seconds = server.http.get("/healthz").raise_for_status().elapsed.total_seconds()
            strain.slowest_probe = max(strain.slowest_probe, seconds)

    with ThreadPoolExecutor(2) as pool:
        watchers = pool.submit(weigh), pool.submit(probe)
        try:
            yield strain
        finally:
            done.set()
            for watcher in watchers:
                watcher.result()


def prepare(folder: Path) -> None:
    """Stores ESCO with its vectors."""
    with served(folder) as server:
        stored = server.upload("taxonomies", taxonomy(ESCO))
        server.post("/v1/match", json={"taxonomy": stored, "texts": ["cook"]})


def requests(folder: Path) -> Iterator[tuple[object, ...]]:
    """Sends each body `AT_ONCE` times at once, to one server that holds the encoder and ESCO."""
    with served(folder) as server:
        server.post("/v1/match", json={"taxonomy": ESCO, "texts": ["cook"]})
        for name, path, bodies in _requests():
            for size, body in bodies.items():
                content = body if isinstance(body, bytes) else json.dumps(body).encode()
                with capped(server) as strain, ThreadPoolExecutor(AT_ONCE) as pool:
                    start = time.perf_counter()
                    statuses = set(pool.map(partial(_send, server, path), [content] * AT_ONCE))
                    seconds = time.perf_counter() - start
                figures = seconds, strain.peak / 1e9, strain.slowest_probe
                yield (f"{name}: {size}", ", ".join(statuses), *(f"{x:.2f}" for x in figures))


def _requests() -> Iterator[tuple[str, str, dict[str, Any]]]:
    with gzip.open(DATA / "corpora" / "job-ads.jsonl.gz", "rt", encoding="utf-8") as lines:
        ads = list(islice(cycle(map(json.loads, lines)), 1000))
    texts = [max(map(str, ad.values()), key=len)[:10_000] for ad in ads]
    esco, titles = {"taxonomy": ESCO}, [ad["title"] for ad in ads]
    plain = esco | {"encoder": "none", "top": 100}
    yield (
        "Match with ESCO",
        "/v1/match",
        {
            "1,000 whole ads, top 100": plain | {"texts": texts},
            "10,000 whole ads, top 100": plain | {"texts": 10 * texts},
            "1,000 whole ads, top 2": plain | {"texts": texts, "top": 2},
            "1,000 titles, top 100": plain | {"texts": titles},
            "1,000 titles, top 50": plain | {"texts": titles, "top": 50},
            "the same, with the encoder": esco | {"texts": titles, "top": 50},
        },
    )

    def cooks(concepts: int, texts: int, times: int = 20_000) -> dict[str, Any]:
        inline = [{"id": str(at), "label": "cook"} for at in range(concepts)]
        return {"taxonomy": inline, "texts": ["cook " * times] * texts}

    yield (
        "Mentions",
        "/v1/mentions",
        {
            "1,000 concepts called cook, 20,000 times": cooks(1000, 1),
            "10,000 concepts, 200,000 times": cooks(10_000, 10),
            "1,000 concepts, 159 times": cooks(1000, 1, 159),
        },
    )
    links = cooks(5000, 1, 4000) | {"encoder": "none"}
    yield "Links", "/v1/links", {"5,000 concepts, 4,000 times": links}
    yield (
        "Similarity",
        "/v1/similarity/matrix",
        {
            "a million cells": esco | {"rows": ["cook", "baker"] * 500},
            "a million cells of 1,000 senses": {
                "taxonomy": cooks(1000, 0)["taxonomy"],
                "rows": ["cook"] * 1000,
            },
        },
    )
    model = {_word(): [_chance.random() for _ in range(8)] for _ in range(1000)}
    yield (
        "Neighbours",
        "/v1/neighbours",
        {
            f"1,000 words, top {top:,}": {"model": model, "texts": list(model), "top": top}
            for top in (160, 1000)
        },
    )
    yield (
        "Bodies",
        "/v1/similarity",
        {
            "32 MB of empty lists": b'{"pairs":[' + b"[]," * 11_000_000 + b"[]]}",
            "32 MB of words": esco | {"pairs": [["a" * 160, "b" * 160]] * 100_000},
            "two million wrong values": esco | {"context_vectors": [["x"] * 1000] * 2000},
            "190,000 unknown fields": dict.fromkeys(map(str, range(190_000)), 0),
        },
    )


def _send(server: Server, path: str, content: bytes) -> str:
    headers = {"content-type": "application/json"}
    with server.http.stream("POST", path, content=content, headers=headers) as answer:
        for _ in answer.iter_raw():
            pass
    return str(answer.status_code)


def shapes(folder: Path) -> Iterator[tuple[object, ...]]:
    """The least of three tries, each on a new taxonomy so that nothing is found in a cache."""
    cases: list[tuple[str, Callable[[int], str], int, Callable[[Server, str], float]]] = [
        ("50 parents each: align", _dense, 200, _align),
        ("50 parents each: nearest", _dense, 200, _nearest),
        ("50 parents each: quality", _dense, 200, _quality),
        ("Synonyms of one concept: align", _synonyms, 1000, _align),
        ("A chain: the review sheet", _chain, 100, _sheet),
    ]
    with served(folder) as server, capped(server):
        for name, table, size, work in cases:
            small, large = (
                min(work(server, _stored(server, table(n))) for _ in range(3))
                for n in (size, 10 * size)
            )
            yield name, f"{size:,}", small, large, f"{large / small:.1f}"


def _word() -> str:
    return "".join(_chance.choices(ascii_lowercase, k=8))


def _table(rows: list[tuple[str, str]]) -> str:
    """From each concept's parents and synonyms."""
    writer = csv.writer(table := StringIO())
    writer.writerow(("id", "label", "parent", "alt_labels"))
    writer.writerows((f"c{at}", f"{_word()} {_word()}", *row) for at, row in enumerate(rows))
    return table.getvalue()


def _dense(size: int) -> str:
    parents = (_chance.sample(range(at), min(at, 50)) for at in range(size))
    return _table([("|".join(f"c{at}" for at in own), "") for own in parents])


def _synonyms(size: int) -> str:
    return _table([("", "|".join(f"{_word()} {_word()}" for _ in range(size))), ("c0", "")])


def _chain(size: int) -> str:
    return _table([(f"c{at - 1}" if at else "", "") for at in range(size)])


def _stored(server: Server, table: str) -> str:
    return str(server.post("/v1/taxonomies", files={"file": (f"{next(_names)}.csv", table)})["id"])


def _seconds(answer: httpx.Response) -> float:
    return answer.raise_for_status().elapsed.total_seconds()


def _align(server: Server, stored: str) -> float:
    start = time.perf_counter()
    server.run("/v1/alignments", source=stored, target=stored, encoder="none")
    return time.perf_counter() - start


def _nearest(server: Server, stored: str) -> float:
    asked = {"taxonomy": stored, "by": "ids", "term": "c150"}
    return _seconds(server.http.post("/v1/similarity/nearest", json=asked))


def _quality(server: Server, stored: str) -> float:
    return _seconds(server.http.get(f"/v1/taxonomies/{stored}/quality"))


def _sheet(server: Server, stored: str) -> float:
    run = server.run("/v1/alignments", source=stored, target=stored, encoder="none")
    return _seconds(server.http.get(f"/v1/runs/{run['id']}/votes/sheet"))
