"""Converting a million rows by a published crosswalk, beside a merge and a groupby in pandas."""

import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd
import psutil

from benchmarks.harness import Server, gold, measured, print_table, scratch, served

ROWS = 1_000_000
TABLES = {"20 years": {"year": 20}, "20 years in 50 regions": {"year": 20, "region": 50}}


def main() -> None:
    with scratch() as folder, served(folder / "data") as server:
        header = "Groups", "Rows out", "CPU, s", "Server's peak, GB", "pandas, CPU s", "Over pandas"
        print_table(header, rows(server, folder))


def rows(server: Server, folder: Path) -> Iterator[list[str]]:
    pairs = pd.read_csv(gold("naics-nace"), dtype=str).iloc[:, :2]
    pairs.columns = pd.Index(["source_id", "target_id"])
    pairs.to_csv(crosswalk := folder / "crosswalk.csv", index=False)
    table, random = folder / "table.csv", np.random.default_rng(0)
    for name, groups in TABLES.items():
        columns = {group: 2000 + random.integers(size, size=ROWS) for group, size in groups.items()}
        columns |= {"jobs": random.integers(5000, size=ROWS)}
        columns |= {"wage": random.integers(20_000, 90_000, size=ROWS)}
        frame = pd.DataFrame({"code": random.choice(pairs["source_id"].unique(), ROWS), **columns})
        frame.head().to_csv(table, index=False)
        by_taxoweave(server, table, crosswalk)
        frame.to_csv(table, index=False)

        start = cpu_seconds(server)
        with measured(server.pid) as cost:
            (folder / "ours.csv").write_bytes(by_taxoweave(server, table, crosswalk))
        seconds, start = cpu_seconds(server) - start, time.process_time()
        by_pandas(table, crosswalk, list(groups)).to_csv(folder / "theirs.csv")
        peer = time.process_time() - start

        ours, theirs = (
            pd.read_csv(folder / f"{each}.csv", dtype={"code": str}).sort_values(["code", *groups])
            for each in ("ours", "theirs")
        )
        has_jobs = theirs["jobs"].to_numpy() > 0
        np.testing.assert_allclose(ours["jobs"], theirs["jobs"], atol=1e-4)
        np.testing.assert_allclose(ours["wage"][has_jobs], theirs["wage"][has_jobs])
        figures = seconds, cost.gigabytes, peer, seconds / peer
        yield [name, f"{len(ours):,}", *(f"{each:.1f}" for each in figures)]


def cpu_seconds(server: Server) -> float:
    root = psutil.Process(server.pid)
    return sum(sum(each.cpu_times()[:2]) for each in (root, *root.children(recursive=True)))


def by_taxoweave(server: Server, table: Path, crosswalk: Path) -> bytes:
    files = {
        "file": (table.name, table.read_bytes()),
        "crosswalk": ("x.csv", crosswalk.read_bytes()),
    }
    form = {"code_column": "code", "sum": "jobs", "mean": "wage"}
    return server.http.post("/v1/recode", files=files, data=form).raise_for_status().content


def by_pandas(table: Path, crosswalk: Path, groups: list[str]) -> pd.DataFrame:
    pairs = pd.read_csv(crosswalk, dtype=str)
    pairs["share"] = 1 / pairs.groupby("source_id")["target_id"].transform("size")
    parts = pd.read_csv(table, dtype={"code": str}).merge(
        pairs, left_on="code", right_on="source_id"
    )
    parts["code"], parts["jobs"] = parts["target_id"], parts["jobs"] * parts["share"]
    parts["wage"] *= parts["jobs"]
    sums = parts.groupby(["code", *groups])[["jobs", "wage"]].sum()
    return sums.assign(wage=sums["wage"] / sums["jobs"])
