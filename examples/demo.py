"""Aligns and enriches the example taxonomy with the default methods, and prints the best rows."""

import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import taxoweave as tw

EXAMPLES = Path(__file__).parent


def demonstrate(encoder: str | None) -> None:
    occupations = tw.read(EXAMPLES / "occupations.csv")

    run = tw.align(EXAMPLES / "agency-jobs.csv", occupations, top=1, encoder=encoder)
    print("\nAn agency's jobs, mapped to the occupations:")
    for row in sorted(run, key=lambda row: -row["confidence"]):
        print(f"  {row['source_label']:30} -> {row['target_label']:26} {row['confidence']:.2f}")

    ads = EXAMPLES / "job-ads.jsonl"
    run = tw.enrich(occupations, ads, field="title", limit=10, encoder=encoder)
    print("\nTitles in the ads that the occupations lack:")
    for row in (row for row in run if row["rank"] == 1):
        print(f"  {row['term']:30} near {row['target_label']:24} seen {row['count']} times")


with TemporaryDirectory() as folder:
    os.environ.update(TAXOWEAVE_DATA=folder, TAXOWEAVE_URL="")
    try:
        demonstrate(encoder=None)
    except tw.Unavailable as error:
        print(f"{error}\nThe demo goes on without the encoder.", file=sys.stderr)
        demonstrate(encoder="none")
    finally:
        tw.close()
