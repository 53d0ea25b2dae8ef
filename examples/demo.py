"""Aligns and enriches the example taxonomy with the thesis's two methods, and prints the best."""

import csv
import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

EXAMPLES = Path(__file__).parent
TAXOWEAVE = Path(sys.executable).with_name("taxoweave")


def best_rows(command: str, folder: str) -> list[dict[str, str]]:
    print(f"\n$ taxoweave {command}", flush=True)
    out = Path(folder, "out.csv")
    environment = os.environ | {"TAXOWEAVE_DATA": folder}
    arguments = [str(TAXOWEAVE), *command.split(), "--out", str(out)]
    subprocess.run(arguments, cwd=EXAMPLES, env=environment, check=True)
    with out.open(encoding="utf-8-sig", newline="") as file:
        return [row for row in csv.DictReader(file) if row["rank"] == "1"]


with TemporaryDirectory() as folder:
    rows = best_rows("align agency-jobs.csv occupations.csv --method weta --level 3", folder)
    for row in sorted(rows, key=lambda row: -float(row["confidence"]))[:12]:
        print(f"  {row['source_label']:30} -> {row['target_label']:24} {row['confidence']}")

    rows = best_rows("enrich occupations.csv job-ads.jsonl --method nee --limit 10", folder)
    for row in rows:
        print(f"  {row['term']:30} near {row['target_label']:22} seen {row['count']} times")
