"""Discovery and placement against gold, through the command line and with default settings."""

import csv
from pathlib import Path

from benchmarks.harness import DATA, print_table, score, scratch, taxonomy, taxoweave

TITLES = DATA / "corpora" / "job-titles.txt.gz"
ADS = DATA / "corpora" / "job-ads.jsonl.gz"
DISCOVERY = (
    ("hidden-labels", taxonomy("esco-hidden-labels"), TITLES),
    ("new-skills", taxonomy("esco-skills-en"), ADS),
)
ARXIV = DATA / "published" / "acm-ccs-2012.xml", DATA / "corpora" / "arxiv-cs.jsonl.gz"


def main() -> None:
    with scratch() as folder:

        def discovered(task: str, *inputs: Path) -> tuple[object, ...]:
            out = folder / f"{task}-mined.csv"
            taxoweave("enrich", *inputs, "--out", out, data=folder)
            figures = score("terms", out, task)
            placed = figures["placed_top3"] if task == "hidden-labels" else ""
            return task, figures["recall"], placed

        def placed(task: str) -> tuple[object, ...]:
            out = folder / f"{task}.csv"
            taxoweave("place", taxonomy(task), taxonomy(f"{task}-terms"), "--out", out, data=folder)
            figures = score("ranking", out, task)
            return task, figures["top1"], figures["top5"], figures["mrr"]

        header = "Task", "Recall", "Placed in the top 3"
        print_table(header, (discovered(*task) for task in DISCOVERY))
        tasks = "semeval-environment", "semeval-science"
        print_table(("Task", "Top-1", "Top-5", "MRR"), map(placed, tasks))

        taxoweave("enrich", *ARXIV, "--out", folder / "arxiv-mined.csv", data=folder)
        lists = sorted(folder.glob("*-mined.csv"))
        print_table(("List", "First 100 terms"), ((out.stem, first_terms(out)) for out in lists))


def first_terms(path: Path) -> str:
    with path.open(encoding="utf-8-sig", newline="") as file:
        return ", ".join([row["term"] for row in csv.DictReader(file) if row["rank"] == "1"][:100])
