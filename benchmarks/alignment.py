"""The default alignment's quality, with weights that saw none of a task's gold."""

import csv
import gzip
from collections.abc import Iterator, Sequence
from functools import cache
from operator import attrgetter
from pathlib import Path
from statistics import fmean, mode
from typing import Any

from benchmarks import harness
from benchmarks.harness import DATA, print_table
from benchmarks.ranker.examples import Examples, examples
from benchmarks.ranker.profiles import encoded, sides
from benchmarks.ranker.tasks import Gold, Task, for_training, published, some
from benchmarks.ranker.training import train
from taxoweave_alignment.fused.candidates import Index
from taxoweave_alignment.fused.known import Known, read_known
from taxoweave_alignment.fused.model import Model, shipped
from taxoweave_alignment.fused.profiles import Profile
from taxoweave_alignment.fused.ranking import align
from taxoweave_shared.model.glosses import texts_to_encode
from taxoweave_shared.model.mapping import Mapping
from taxoweave_shared.model.suggestion import Suggestion, by_source
from taxoweave_shared.model.taxonomy import Concept, Label, Taxonomy

# Each set, the taxonomy whose mappings it was made from, and the best published MRR.
MELO = (
    ("ita_q_it_c_it", "cp2011", 0.538),
    ("ita_q_it_c_en", "cp2011", 0.457),
    ("usa_q_en_c_en", "onet-2019", 0.684),
)
FOLDS = (
    ("titles-pl", "isic4"),
    ("titles-sv", "cn2021"),
    ("titles-et", "naics2017"),
    ("titles-pt", "onet-2019"),
    ("cp2011", "shopify"),
    ("kldb", "vacancies", "mouse"),
)
_FIGURES = {
    "top1": "Top-1",
    "top5": "Top-5",
    "mrr": "MRR",
    "calibration_error": "Calibration error",
    "proposed_share": "Sources proposed",
    "proposed_precision": "Proposed and right",
    "f1": "F1",
    "draft_f1": "Draft F1",
}
_TOP, _DECISIONS, _ROUNDS = 10, 100, 4


def main() -> None:
    print_table(("Task", *_FIGURES.values(), "Relation right", "Commonest relation"), quality())
    header = "Task", "At random", "Gain", "Most informative", "Gain", "In four rounds", "Gain"
    print_table(header, teaching())
    print_table(("Task", "MRR", "With a fifth known", "Gain"), learning())
    print_table(("MELO set", "MRR, held out", "MRR, shipped", "Best published"), melo())


def quality() -> Iterator[Sequence[object]]:
    rows = []
    for task in published():
        rows.append(_quality(task, with_encoder=True))
        yield task.name, *rows[-1]
    yield "Mean", *(fmean(row[at] for row in rows) for at in range(len(_FIGURES))), "", ""
    yield f"{published()[0].name}, no encoder", *_quality(published()[0], with_encoder=False)


def _quality(task: Task, with_encoder: bool) -> list[Any]:
    """The relation is judged on the first suggestions that are right."""
    found = align(*sides(task, with_encoder), _TOP, model=held_out(task.family, with_encoder))
    figures = _score(found, task)
    firsts = (each for each in found if each.rank == 1)
    truths = [truth for s in firsts if (truth := task.gold.get(s.source_id, {}).get(s.target_id))]
    relation: list[Any] = ["", ""]
    if truths:
        relation = [figures["relation_accuracy"], truths.count(mode(truths)) / len(truths)]
    return [*(figures[key] for key in _FIGURES), *relation]


def teaching() -> Iterator[Sequence[object]]:
    """A hundred sources are decided by the gold, and the others are judged.

    Each gain is over the same sources before any decision, since a choice of hard sources leaves
    easier ones.
    """
    for task in published():
        if task.name in ("naics-nace", "kldb-isco"):
            yield task.name, *_taught(task, held_out(task.family, True))


def _taught(task: Task, model: Model) -> Iterator[float]:
    both = sides(task, True)
    before = align(*both, 5, model=model)

    def outcome(given: list[str]) -> tuple[float, float]:
        rest = {id: own for id, own in task.gold.items() if id not in given}
        after = _mrr(align(*both, 5, _decided(task, given), model), rest)
        return after, after - _mrr(before, rest)

    def most_informative(suggestions: list[Suggestion], count: int) -> list[str]:
        worth = {s.source_id: s.informativeness or 0 for s in suggestions}
        return sorted(task.gold, key=worth.__getitem__, reverse=True)[:count]

    yield from outcome(some(list(task.gold), _DECISIONS))
    yield from outcome(most_informative(before, _DECISIONS))
    given = most_informative(before, _DECISIONS // _ROUNDS)
    while len(given) < _DECISIONS:
        latest = align(*both, 5, _decided(task, given), model)
        given += most_informative(latest, _DECISIONS // _ROUNDS)
    yield from outcome(given)


def learning() -> Iterator[Sequence[object]]:
    """The gold of a random fifth of the sources is given, and the others are judged."""
    for task in published():
        if task.name not in ("cp2011-isco-en", "onet-esco", "vacancies-esco"):
            continue
        given = set(some(list(task.gold), len(task.gold) // 5))
        rest = {id: own for id, own in task.gold.items() if id not in given}
        both, model = sides(task, True), held_out(task.family, True)
        known = _decided(task, sorted(given))
        before, after = (_mrr(align(*both, 5, each, model), rest) for each in (None, known))
        yield task.name, before, after, after - before


def _decided(task: Task, sources: list[str]) -> Known:
    mappings = [Mapping(id, target) for id in sources for target in task.gold[id]]
    return read_known(mappings, task.source, task.target, task.level)


def melo() -> Iterator[Sequence[object]]:
    """Bare labels are ranked for a bare title, with no concepts and no hierarchy. MRR at 100."""
    for name, family, best in MELO:
        queries, labels = (
            _flat(next((DATA / "melo" / name).glob(f"{file}.tsv*")))
            for file in ("queries", "corpus_elements")
        )
        right: dict[str, dict[str, str]] = {}
        for query, _, label, _ in melo_rows(DATA / "melo" / name / "annotations.tsv"):
            right.setdefault(query, {})[label] = ""
        index = Index(Profile(labels, encoded(texts_to_encode(labels))))
        source = Profile(
            queries, encoded(texts_to_encode(queries)), against=index.target, unrelated=True
        )
        models = held_out(family, True), shipped(True)
        yield name, *(_mrr(align(source, index, 100, model=model), right) for model in models), best


def held_out(family: str, with_encoder: bool) -> Model:
    """Return weights that saw no gold of the source taxonomy `family`, nor of its fold."""
    return _without(next(fold for fold in FOLDS if family in fold), with_encoder)


@cache
def _without(fold: tuple[str, ...], with_encoder: bool) -> Model:
    return train(_examples(with_encoder), without=fold)


@cache
def _examples(with_encoder: bool) -> list[Examples]:
    return [examples(task, with_encoder) for task in for_training()]


def _score(suggestions: list[Suggestion], task: Task) -> dict[str, float]:
    columns = ("source_id", "rank", "target_id", "relation", "confidence", "proposed")
    with harness.scratch() as folder:
        with (folder / "out.csv").open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([columns, *map(attrgetter(*columns), suggestions)])
        return harness.score("ranking", folder / "out.csv", task.name.removesuffix("-en"))


def _mrr(suggestions: list[Suggestion], gold: Gold) -> float:
    lists = by_source(suggestions)
    return fmean(
        next((1 / each.rank for each in lists[id] if each.target_id in right), 0)
        for id, right in gold.items()
    )


def _flat(path: Path) -> Taxonomy:
    return Taxonomy(Concept(id, (Label(text),)) for id, text in melo_rows(path))


def melo_rows(path: Path) -> list[list[str]]:
    content = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
    return [line.split("\t") for line in content.decode().split("\n") if line]
