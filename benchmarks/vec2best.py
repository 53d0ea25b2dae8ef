"""vec2best against its reference scores, and PCE's ranking of a grid beside TaxoVec's."""

import csv
import shutil
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean
from typing import Any

from gensim.models import Word2Vec
from platformdirs import user_cache_path
from scipy.stats import spearmanr

from benchmarks.harness import DATA, Server, print_table, scratch, served
from benchmarks.similarity import WIKIPEDIA, wordnet
from taxoweave_embeddings.evaluation.pce import TASKS
from taxoweave_embeddings.formats import read_model
from taxoweave_shared.formats.corpora import read_documents
from taxoweave_shared.formats.options import CorpusOptions
from taxoweave_shared.text.tokens import sentences, words
from taxoweave_similarity.sampling import sample_pairs

GRID = (
    ("cbow", 50, 2, 1),
    ("cbow", 100, 5, 1),
    ("cbow", 50, 10, 2),
    ("cbow", 100, 5, 3),
    ("sg", 50, 2, 1),
)
"""word2vec's architecture, dimensions, window, epochs."""
CACHE = user_cache_path("taxoweave") / "benchmarks" / "wikipedia"
DETECTIONS = ("hypernym detection", "synonym detection")


def grid() -> Iterator[Path]:
    """The models' files. They take six minutes to train, and so are kept."""
    CACHE.mkdir(parents=True, exist_ok=True)
    with scratch() as folder:
        text = folder / "sentences.txt"
        for architecture, size, window, epochs in GRID:
            path = CACHE / f"word2vec-{architecture}-d{size}-w{window}-e{epochs}.bin"
            if not path.exists():
                if not text.exists():
                    write_sentences(text)
                settings = {"vector_size": size, "window": window, "epochs": epochs}
                settings |= {"sg": architecture == "sg", "min_count": 10, "workers": 1, "seed": 0}
                model = Word2Vec(corpus_file=str(text), **settings)
                model.wv.save_word2vec_format(str(folder / path.name), binary=True)
                shutil.move(folder / path.name, path)
            yield path


def write_sentences(path: Path) -> None:
    with path.open("w", encoding="utf-8") as file:
        for document in read_documents([WIKIPEDIA], CorpusOptions()):
            file.writelines(" ".join(words(part)) + "\n" for part in sentences(document["text"]))


def evaluate(server: Server, models: dict[str, str], benchmarks: str) -> Any:
    run = server.run("/v1/evaluations", models=models, benchmarks=benchmarks)
    return server.http.get(f"/v1/runs/{run['id']}/evaluation").json()


def reference(server: Server, benchmarks: str) -> Iterator[tuple[object, ...]]:
    model = server.upload("models", DATA / "reference" / "word2vec-sample.bin")
    scores = evaluate(server, {"sample": model}, benchmarks)["models"][0]["scores"]
    first = {score["set"].rpartition("/")[2]: score for score in reversed(scores)}
    with (DATA / "reference" / "word2vec-sample-scores.tsv").open() as file:
        for row in csv.DictReader(file, delimiter="\t"):
            if score := first.get(row["set"].replace("google cased", "questions-words.txt")):
                covered = f"{score['covered']:,} of {score['total']:,}"
                yield row["set"], covered, f"{score['value']:.4f}", row["score_skipping_oov"]


def taxovec(server: Server, models: dict[str, str], vocabulary: list[str]) -> dict[str, Any]:
    """Each model's Pearson correlation with HSS on WordNet, by kind of sample."""
    index, ratings = wordnet(), {}
    for title, stratified in (("TaxoVec", False), ("TaxoVec, stratified", True)):
        pairs = sample_pairs(index, 30_000, 0, among=vocabulary, stratified=stratified)
        body = {"models": list(models.values()), "samples": [pairs]}
        job = server.post("/v1/embeddings/choose", json=body)
        while not (job["result"] or job["error"]):
            job = server.http.get(f"/v1/embeddings/jobs/{job['id']}", params={"wait": 10}).json()
        found = (rating["correlation"] for rating in job["result"]["ratings"])
        ratings[title] = dict(zip(models, found, strict=True))
    return ratings


def task_mean(model: Any, task: str) -> float:
    scores = (s for s in model["scores"] if s["task"] == task and s["value"] is not None)
    return fmean(s["value"] for s in scores if task in TASKS or s["metric"] == "F1")


def main() -> None:
    paths = list(grid())
    with scratch() as folder, served(folder / "data") as server:
        archive = shutil.make_archive(str(folder / "sets"), "zip", DATA / "word-benchmarks")
        benchmarks = server.upload("benchmarks", Path(archive))
        print_table(["Set", "Covered", "Taxoweave", "Reference"], reference(server, benchmarks))
        ids = {path.stem: server.upload("models", path) for path in paths}
        report = evaluate(server, ids, benchmarks)
        criteria = taxovec(server, ids, read_model(paths[0])[0].words)

    models = report["models"]
    names = [model["name"] for model in models]
    tasks = {task.capitalize(): [task_mean(m, task) for m in models] for task in TASKS + DETECTIONS}
    pce = {f"PCE {name}": [model["pce"][name] for model in models] for name in models[0]["pce"]}
    taxonomic = {title: [ratings[name] for name in names] for title, ratings in criteria.items()}
    print_table(["Model", *tasks], zip(names, *tasks.values(), strict=True))
    columns = pce | taxonomic
    print_table(["Model", *columns], zip(names, *columns.values(), strict=True))
    explained = (report["explained_variance"].get(name, "") for name in models[0]["pce"])
    print_table(
        ["", *pce],
        [
            ["Explained variance", *explained],
            *(
                [f"Spearman with {title}", *(spearmanr(r, own).statistic for own in pce.values())]
                for title, r in taxonomic.items()
            ),
        ],
    )
