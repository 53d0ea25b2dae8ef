"""Training through the service beside gensim itself, and the index beside exact search."""

import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise
from typing import Any

import numpy as np
import psutil
from gensim.models import FastText
from threadpoolctl import threadpool_limits

from benchmarks.harness import DATA, Server, print_table, scratch, served, taxonomy
from taxoweave_embeddings.formats import read_model
from taxoweave_embeddings.trainers.gensim import options
from taxoweave_embeddings.trainers.text import Text
from taxoweave_shared.contracts.embeddings.words import ModelSettings
from taxoweave_shared.formats.corpora import read_documents
from taxoweave_shared.formats.options import CorpusOptions
from taxoweave_shared.numeric.neighbours import Index, search_exactly
from taxoweave_shared.numeric.vectors import Matrix, unit
from taxoweave_shared.platform.store.artifacts import Store

VECTORS = 1_000_000
QUERIES = 1000


def training() -> None:
    settings = ModelSettings()
    with scratch() as data, served(data) as server:
        both = [server.upload("taxonomies", taxonomy(name)) for name in ("cp2011", "esco-1.0.8-it")]
        text = _job(server, "prepare", taxonomies=both)["sentences"]
        path = Store(data / "artifacts").path("sentences", text)
        # Both sides start with gensim imported.
        _job(server, "train", sentences=["a b"])
        buckets = Text.of(path, 1).buckets(settings.min_n)
        gensim = partial(FastText, corpus_file=str(path), bucket=buckets, **options(settings, 0))
        theirs = _timed(gensim, time.process_time)
        ours = _timed(lambda: _job(server, "train", sentences=text), partial(_cpu, server.pid))
    rows = zip(("Wall clock", "CPU"), theirs, ours, strict=True)
    header = "Seconds", "gensim", "Through the gateway", "Ratio"
    print_table(header, ((name, f"{a:.1f}", f"{b:.1f}", b / a) for name, a, b in rows))


def neighbours(count: int = VECTORS) -> None:
    vectors, queries = np.split(phrase_vectors(count + QUERIES), [count])
    start = time.process_time()
    index = Index.build(vectors)
    built = time.process_time() - start
    print(f"{count:,} vectors. The index takes {built:.0f} s and {index.codes.size >> 20} MiB.\n")
    index.search(vectors, queries[:1], 10)

    def row(name: str, batches: list[Matrix]) -> tuple[object, ...]:
        found, milliseconds = [], []
        for search in (search_exactly, index.search):
            start = time.process_time()
            found.append(np.vstack([search(vectors, batch, 10)[0] for batch in batches]))
            milliseconds.append((time.process_time() - start) * 1000 / len(found[-1]))
        # By cosine, since two phrases may have the same vector.
        recall = float((found[1] >= found[0][:, -1:] - 1e-6).mean())
        return name, recall, *milliseconds, f"{milliseconds[0] / milliseconds[1]:.0f}"

    cases = {"100, one at a time": np.split(queries[:100], 100), f"{QUERIES:,} at once": [queries]}
    header = "Queries", "Recall@10", "Exact, ms a query", "Index, ms a query", "Times faster"
    print_table(header, (row(*case) for case in cases.items()))


def phrase_vectors(count: int) -> Matrix:
    """Distinct pairs of adjacent words in Wikipedia, each as the sum of its word2vec vectors."""
    model, _ = read_model(DATA / "reference" / "word2vec-sample.bin")
    pairs: dict[tuple[int, int], None] = {}
    for rows in _articles(model.table.row):
        pairs |= {(min(pair), max(pair)): None for pair in pairwise(rows)}
        if len(pairs) >= count:
            break
    chosen = np.random.default_rng(0).permutation(np.array(list(pairs)))[:count]
    vectors = np.empty((count, model.vectors.shape[1]), np.float32)
    for part, block in zip(np.array_split(vectors, 100), np.array_split(chosen, 100), strict=True):
        part[:] = unit(model.table.matrix[block].sum(axis=1))
    return vectors


def _articles(row: dict[str, int]) -> Iterator[list[int]]:
    for document in read_documents(sorted((DATA / "corpora").glob("wiki*")), CorpusOptions()):
        yield [row[word] for word in max(document.values(), key=len).split() if word in row]


def _job(server: Server, operation: str, **body: object) -> Any:
    job = server.post(f"/v1/embeddings/{operation}", json=body)
    while job["status"] in ("queued", "running"):
        job = server.http.get(f"/v1/embeddings/jobs/{job['id']}", params={"wait": 10}).json()
    if job["error"]:
        raise RuntimeError(job["error"])
    return job["result"]


def _timed(work: Callable[[], object], cpu: Callable[[], float]) -> tuple[float, float]:
    start, used = time.perf_counter(), cpu()
    work()
    return time.perf_counter() - start, cpu() - used


def _cpu(pid: int) -> float:
    server = psutil.Process(pid)
    return sum(sum(each.cpu_times()[:2]) for each in (server, *server.children(recursive=True)))


def main() -> None:
    with threadpool_limits(1):
        training()
        neighbours()
