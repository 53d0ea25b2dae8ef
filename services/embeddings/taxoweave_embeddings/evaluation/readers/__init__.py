"""Benchmark files as their publishers ship them, told apart by their names and content."""

import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path, PurePosixPath

from taxoweave_embeddings.evaluation import sets
from taxoweave_embeddings.evaluation.readers.suites import (
    GOLD_RATINGS,
    PARADIGMS,
    read_bats,
    read_semeval,
)
from taxoweave_embeddings.evaluation.readers.tabular import read_table
from taxoweave_embeddings.evaluation.sets import BenchmarkSet
from taxoweave_shared.errors import InvalidInput
from taxoweave_shared.formats import tables
from taxoweave_shared.formats.files import File, opened

MOST_BYTES = 64 << 20

_SUFFIXES = ("", ".txt", *tables.SUFFIXES)
_BATS = re.compile(r"([idel]\d\d) ?\[.*\]\.txt")
_BATS_USED = ("l01", "l02", "l03", "l07", "l08", "l09")
_NOT_SETS = re.compile(r"readme|licen[cs]e|phase[12]|subcategories-")


def read_sets(paths: Sequence[Path]) -> tuple[list[BenchmarkSet], list[str]]:
    """The sets in files, folders and zips, with notes on what was left out."""
    found: list[BenchmarkSet] = []
    clusters = defaultdict(list)
    bats: dict[str, File] = {}
    semeval: list[File] = []
    unused: list[str] = []
    with opened(paths, MOST_BYTES) as files:
        for file in files:
            name = file.plain_name
            if (match := _BATS.fullmatch(name)) and match[1] in _BATS_USED:
                bats[match[1]] = file
            elif name == PARADIGMS or GOLD_RATINGS.fullmatch(name):
                semeval.append(file)
            elif match or file.suffix not in _SUFFIXES or _NOT_SETS.match(name):
                unused.append(file.name)
            elif table := read_table(file):
                found.append(table)
            elif cluster := _cluster(file):
                clusters[str(PurePosixPath(file.name).parent)].append(cluster)
            else:
                unused.append(file.name)
        found += [sets.Outliers(f.strip(".") or "outliers", c) for f, c in clusters.items()]
        found += [*read_semeval(semeval), *read_bats(bats)]
    if not found:
        raise InvalidInput(
            f"{_some(unused)}: no benchmark set was found; expected are rated pairs (word1, word2,"
            " score), analogies (four words), categories (word, category), outlier clusters,"
            " SemEval-2012 task 2 or BATS"
        )
    distinct, notes = _without_copies(found)
    if unused:
        notes.append(f"left out, as no task reads them: {_some(unused)}")
    return distinct, notes


def _some(names: list[str]) -> str:
    """Files by name, or by folder where there are several."""
    folders = defaultdict(list)
    for name in names:
        folders[PurePosixPath(name).parent].append(name)
    return ", ".join(
        ", ".join(inner) if len(inner) <= 3 else f"{len(inner)} files in {folder}/"
        for folder, inner in folders.items()
    )


def _without_copies(found: list[BenchmarkSet]) -> tuple[list[BenchmarkSet], list[str]]:
    """A set that came twice would weigh double in its task's mean."""
    kept: dict[str, BenchmarkSet] = {}
    notes = []
    for one in found:
        first = kept.setdefault(repr(sorted(one.items)), one)
        if first is not one:
            notes.append(f"left out {one.name}, which repeats {first.name}")
    return list(kept.values()), notes


def _cluster(file: File) -> tuple[list[str], list[str]] | None:
    """The members, an empty line, and the outliers."""
    parts = re.split(r"\n\s*\n", "".join(file.lines()).strip())
    groups = [[line.strip() for line in part.split("\n")] for part in parts]
    return (groups[0], groups[1]) if len(groups) == 2 else None
