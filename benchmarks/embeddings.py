"""Choosing a word model without gold: how good is the pick, and what does it cost?"""

import csv
import json
from dataclasses import dataclass
from pathlib import Path

from scipy.stats import spearmanr

from benchmarks.harness import gold, print_table, scratch, taxonomy, taxoweave
from taxoweave_alignment.metrics import accuracy
from taxoweave_alignment.weta.blend import blend_lists
from taxoweave_alignment.weta.lists import Weta
from taxoweave_embeddings.models import Model, load_model
from taxoweave_embeddings.selection import taxovec
from taxoweave_embeddings.selection.retrieval import TIE, RetrievalTask
from taxoweave_shared.contracts.embeddings.words import ModelSettings
from taxoweave_shared.formats.mappings import read_mappings
from taxoweave_shared.formats.options import TaxonomyOptions
from taxoweave_shared.formats.taxonomies import read_taxonomy
from taxoweave_shared.numeric.vectors import VectorTable
from taxoweave_shared.platform.store.artifacts import Store
from taxoweave_similarity.index import SimilarityIndex
from taxoweave_similarity.sampling import sample_pairs

TASKS = {"cp2011-isco": ("cp2011", "esco-1.0.8-it", 4), "naics-nace": ("naics2017", "nace2", 3)}
_VARIED = {"architecture": ["skipgram", "cbow"], "learning_rate": [0.025, 0.1, 0.25]}
GRID = [
    {"algorithm": "fasttext", "epochs": [5, 10], **_VARIED},
    {"algorithm": "word2vec", "epochs": [10, 20], **_VARIED},
    {"algorithm": "glove", "epochs": 25, "learning_rate": [0.05, 0.15]},
    {"algorithm": "ppmi-svd", "dimensions": [100, 300]},
]


@dataclass
class Outcome:
    mrr: float
    scores: dict[str, float]


class Task:
    def __init__(self, name: str) -> None:
        *names, self.level = TASKS[name]
        self.files = [taxonomy(each) for each in names]
        self.both = [read_taxonomy([file], TaxonomyOptions()).taxonomy for file in self.files]
        self.gold = read_mappings(gold(name))
        self.retrieval_tasks = [RetrievalTask.of(each) for each in self.both]
        self.samples = {
            criterion: [
                sample_pairs(SimilarityIndex(each), 30_000, 0, stratified=criterion == "stratified")
                for each in self.both
            ]
            for criterion in ("correlation", "stratified")
        }

    def judge(self, model: Model) -> Outcome:
        """WETA's MRR with its k-NN classifier, and the score by each criterion."""
        labels = sorted({label.text for each in self.both for c in each for label in c.labels})
        vectors = VectorTable(labels, model.embed(labels))
        weta = Weta(self.both[0], self.both[1], vectors, self.level)
        blended = blend_lists(weta.hierarchy_list(5), weta.classifier_list(5, "knn", [], 0), 5)
        scores = {"retrieval": sum(task.score(vectors) or 0 for task in self.retrieval_tasks) / 2}
        scores["retrieval"] += TIE * (model.subwords is not None)
        for criterion, samples in self.samples.items():
            found = taxovec.cosines(vectors, [pair for sample in samples for pair in sample])
            scores[criterion] = taxovec.rate([found], samples)[0].correlation or 0
        return Outcome(accuracy(blended, self.gold, 5, None).mrr, scores)


def train(task: Task, folder: Path, *options: str) -> tuple[dict[ModelSettings, str], float]:
    """`taxoweave train` from nothing: each member's model, best first, and the seconds."""
    (grid := folder / "grid.json").write_text(json.dumps(GRID))
    (source, target), out = task.files, folder / "leaderboard.csv"
    arguments = source, "--also", target, "--grid", grid, *options, "--out", out
    cost = taxoweave("train", *arguments, data=folder)
    with out.open(encoding="utf-8-sig") as file:
        members = [row for row in csv.DictReader(file) if not row["error"]]
    settings = ({name: row[name] for name in ModelSettings.model_fields} for row in members)
    models = (row["model"] for row in members)
    return dict(zip(map(ModelSettings.model_validate, settings), models, strict=True)), cost.seconds


def report(name: str) -> None:
    task = Task(name)
    with scratch() as folder:
        halved, seconds = train(task, folder)
    with scratch() as folder:
        models, full = train(task, folder, "--keep-all")
        store = Store(folder / "artifacts")
        outcomes = {each: task.judge(load_model(store, id)) for each, id in models.items()}
    mrrs = [each.mrr for each in outcomes.values()]
    print(f"### {name}\n\nThe {len(mrrs)} members' MRR is {min(mrrs):.3f} to {max(mrrs):.3f}.\n")

    def row(how: str, pick: ModelSettings, agreement: object, cost: float) -> tuple[object, ...]:
        mrr, spent = outcomes[pick].mrr, f"{cost:.0f} s ({cost / full:.2f})"
        return how, _describe(pick), mrr, max(mrrs) - mrr, agreement, spent

    rows = []
    for criterion in ("correlation", "stratified", "retrieval"):
        scores = {settings: each.scores[criterion] for settings, each in outcomes.items()}
        agreement = float(spearmanr(list(scores.values()), mrrs).statistic)
        rows.append(row(criterion, max(scores, key=scores.__getitem__), agreement, full))
    rows.append(row("retrieval with halving (default)", next(iter(halved)), "", seconds))
    print_table(("Criterion", "Pick", "MRR", "Below the best", "Spearman with MRR", "Time"), rows)


def _describe(settings: ModelSettings) -> str:
    changed = settings.model_dump(exclude_defaults=True, exclude={"algorithm"})
    return ", ".join([settings.algorithm, *(f"{name} {value}" for name, value in changed.items())])


def main() -> None:
    for name in TASKS:
        report(name)
