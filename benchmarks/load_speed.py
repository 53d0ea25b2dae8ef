"""Sixty-four clients read for five minutes while a grid of models trains on every core."""

import asyncio
import random
import time
from statistics import quantiles

import httpx
import psutil

from benchmarks.harness import DATA, print_table, scratch, served, taxonomy

CLIENTS = 64
MINUTES = 5
PAUSE = 0.5
"""The mean of a client's pause between reads, in seconds."""
Read = tuple[int, float]


def main() -> None:
    with scratch() as folder, served(folder) as server:
        source = server.upload("taxonomies", taxonomy("cp2011"))
        target = server.upload("taxonomies", taxonomy("esco-1.0.8-it"))
        corpus = server.upload("corpora", DATA / "corpora" / "job-titles.txt.gz")
        done = server.run("/v1/alignments", source=source, target=target, level=4, encoder="none")
        grid = [{"epochs": 1000, "window": window} for window in range(2, 10)]
        busy = server.post(
            "/v1/trainings",
            json={"taxonomy": target, "corpus": corpus, "grid": grid, "halving": False},
        )
        paths = [
            "/v1/taxonomies",
            f"/v1/taxonomies/{target}",
            f"/v1/runs/{busy['id']}",
            f"/v1/runs/{done['id']}/suggestions?offset=1000",
            f"/v1/runs/{done['id']}/votes",
        ]
        rows = []
        for minute in range(1, MINUTES + 1):
            reads = asyncio.run(_read_for_a_minute(str(server.http.base_url), paths))
            cuts = quantiles((seconds * 1000 for _, seconds in reads), n=100)
            failed = sum(status >= 400 for status, _ in reads)
            megabytes = psutil.Process(server.pid).memory_info().rss >> 20
            stage = server.http.get(f"/v1/runs/{busy['id']}").json()["stage"]
            rows.append(
                (minute, len(reads), failed, round(cuts[49]), round(cuts[98]), megabytes, stage)
            )
    header = "Minute", "Reads", "Errors", "Median ms", "99th percentile ms", "Server MB", "The grid"
    print_table(header, rows)


async def _read_for_a_minute(url: str, paths: list[str]) -> list[Read]:
    reads: list[Read] = []

    async def client(http: httpx.AsyncClient, chance: random.Random) -> None:
        async with http:
            while time.monotonic() < end:
                await asyncio.sleep(chance.uniform(0, 2 * PAUSE))
                start = time.perf_counter()
                answer = await http.get(chance.choice(paths))
                reads.append((answer.status_code, time.perf_counter() - start))

    clients = [httpx.AsyncClient(base_url=url, timeout=60, verify=False) for _ in range(CLIENTS)]
    end = time.monotonic() + 60
    await asyncio.gather(*(client(http, random.Random(n)) for n, http in enumerate(clients)))
    return reads
