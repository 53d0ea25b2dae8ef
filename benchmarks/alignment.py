"""The default alignment's quality, with weights that saw none of a task's gold and as shipped."""

import csv
import gzip
from collections.abc import Iterator, Sequence
from functools import cache
from operator import attrgetter
from pathlib import Path
from statistics import fmean, mode

from benchmarks import harness
from benchmarks.harness import DATA, print_table
from benchmarks.ranker.examples import Examples, examples
from benchmarks.ranker.profiles import encoded, sides
from benchmarks.ranker.tasks import Gold, Task, for_training, published, some
from benchmarks.ranker.training import train
from taxoweave_alignment.fused.candidates import Index
from taxoweave_alignment.fused.known import read_known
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
_FIGURES = (
    "top1",
    "top5",
    "mrr",
    "calibration_error",
    "proposed_share",
    "proposed_precision",
    "f1",
)


def main() -> None:
    header = ("Task", "Weights", "Top-1", "Top-5", "MRR", "Calibration error")
    print_table((*header, "Sources proposed", "Proposed and right", "F1"), quality())
    print_table(("Task", "Relation right", "Always the commonest"), relations())
    print_table(("Task", "MRR", "With a fifth known", "Gain"), learning())
    print_table(("MELO set", "MRR, held out", "MRR, shipped", "Best published"), melo())


def quality() -> Iterator[Sequence[object]]:
    tasks = published()
    for task, with_encoder in [*((task, True) for task in tasks), (tasks[0], False)]:
        name = task.name if with_encoder else f"{task.name}, no encoder"
        both = sides(task, with_encoder)
        for weights, model in [
            ("held out", held_out(task.family, with_encoder)),
            ("shipped", shipped(with_encoder)),
        ]:
            figures = _score(align(*both, 5, model=model), task)
            yield name, weights, *(figures[key] for key in _FIGURES)


def relations() -> Iterator[Sequence[object]]:
    """On the first suggestions that are right."""
    for task in published():
        if task.name in ("cp2011-esco", "onet-esco"):
            firsts = align(*sides(task, True), 1, model=held_out(task.family, True))
            pairs = [
                (each.relation, task.gold.get(each.source_id, {}).get(each.target_id))
                for each in firsts
            ]
            truths = [truth for _, truth in pairs if truth]
            right = fmean(given == truth for given, truth in pairs if truth)
            yield task.name, right, truths.count(mode(truths)) / len(truths)


def learning() -> Iterator[Sequence[object]]:
    """The gold of a random fifth of the sources is given, and the others are judged."""
    rows = []
    for task in published():
        given = set(some(list(task.gold), len(task.gold) // 5))
        mappings = [
            Mapping(id, target) for id in task.gold if id in given for target in task.gold[id]
        ]
        known = read_known(mappings, task.source, task.target, task.level)
        rest = {id: own for id, own in task.gold.items() if id not in given}
        both, model = sides(task, True), held_out(task.family, True)
        before, after = (_mrr(align(*both, 5, each, model), rest) for each in (None, known))
        rows.append((before, after, after - before))
        yield task.name, *rows[-1]
    yield "Mean", *map(fmean, zip(*rows, strict=True))


def melo() -> Iterator[Sequence[object]]:
    """Bare labels are ranked for a bare title, with no concepts and no hierarchy. MRR at 100."""
    for name, family, best in MELO:
        queries, labels = (
            _flat(next((DATA / "melo" / name).glob(f"{file}.tsv*")))
            for file in ("queries", "corpus_elements")
        )
        right: dict[str, dict[str, str]] = {}
        for query, _, label, _ in _rows(DATA / "melo" / name / "annotations.tsv"):
            right.setdefault(query, {})[label] = ""
        index = Index(Profile(labels, encoded(texts_to_encode(labels))))
        source = Profile(
            queries, encoded(texts_to_encode(queries)), against=index.target, unrelated=True
        )
        models = held_out(family, True), shipped(True)
        yield name, *(_mrr(align(source, index, 100, model=model), right) for model in models), best


@cache
def held_out(family: str, with_encoder: bool) -> Model:
    return train(_examples(with_encoder), without=family)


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
    return Taxonomy(Concept(id, (Label(text),)) for id, text in _rows(path))


def _rows(path: Path) -> list[list[str]]:
    content = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
    return [line.split("\t") for line in content.decode().split("\n") if line]
