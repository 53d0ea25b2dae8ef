"""Pairs a second on WordNet, beside NLTK's Wu-Palmer, and the memory of an index."""

import random
import time
import tracemalloc
import warnings
import zipfile
from collections.abc import Callable, Iterator
from functools import partial
from itertools import cycle, islice, product

import nltk

from benchmarks.harness import print_table, scratch, served
from benchmarks.similarity import WORDNET, simlex_nouns, wordnet
from taxoweave_shared.model.taxonomy import Concept, Label, Taxonomy
from taxoweave_similarity.index import SimilarityIndex
from taxoweave_similarity.measures import score_words

BATCH = 100_000


def rate(pairs: int, action: Callable[[], object], clock: Callable[[], float]) -> float:
    """The best of three, so that neither side's first look-ups and loading count."""
    seconds = []
    for _ in range(3):
        start = clock()
        action()
        seconds.append(clock() - start)
    return pairs / min(seconds)


def nltk_rate(pairs: list[tuple[str, str]]) -> float:
    with scratch() as folder, zipfile.ZipFile(WORDNET) as archive, warnings.catch_warnings():
        warnings.simplefilter("ignore")
        archive.extractall(folder / "corpora")
        nltk.data.path.insert(0, str(folder))
        nouns = partial(nltk.corpus.wordnet.synsets, pos="n")

        def score() -> None:
            for one, other in pairs:
                max(a.wup_similarity(b) for a, b in product(nouns(one), nouns(other)))

        return rate(len(pairs), score, time.process_time)


def rates(pairs: list[tuple[str, str]]) -> Iterator[tuple[str, float]]:
    index = wordnet()
    batch = list(islice(cycle(pairs), BATCH))
    labels = random.Random(0).choices(list(index.taxonomy.lexicon), k=2 * BATCH)
    drawn = list(zip(labels[::2], labels[1::2], strict=True))
    cases = [(m, "a batch of 100,000", batch) for m in ("wup", "hss", "jcn")]
    cases += [("wup", "each pair once", pairs), ("wup", "100,000 pairs of random labels", drawn)]
    for measure, title, some in cases:
        # Processor time counts every thread, so this is the speed of one core.
        speed = rate(len(some), partial(score_words, index, measure, some), time.process_time)
        yield f"`{measure}` on one core, {title}", speed
    with scratch() as data, served(data) as server:
        body = {"taxonomy": server.upload("taxonomies", WORDNET), "pairs": batch}
        for measure in ("wup", "hss"):
            post = partial(server.post, "/v1/similarity", json=body | {"measure": measure})
            yield f"`{measure}` through the gateway", rate(BATCH, post, time.perf_counter)


def peak_bytes(size: int, fan: int) -> int:
    """To index a tree with `fan` children to a concept, and to score its two ends."""
    taxonomy = Taxonomy(
        Concept(str(at), (Label(str(at)),), (str((at - 1) // fan),) if at else ())
        for at in range(size)
    )
    tracemalloc.start()
    score_words(SimilarityIndex(taxonomy), "hss", [("0", str(size - 1))])
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def main() -> None:
    pairs = list(simlex_nouns())
    peer = nltk_rate(pairs)
    rows = [("NLTK's Wu-Palmer", peer), *rates(pairs)]
    print_table(
        ["Scorer", "Pairs a second", "Times NLTK"],
        ((title, f"{speed:,.0f}", f"{speed / peer:,.0f}") for title, speed in rows),
    )
    print_table(
        ["Concepts", "Peak MB, ten children each", "Peak MB, one chain"],
        (
            (f"{size:,}", *(round(peak_bytes(size, fan) / 1e6) for fan in (10, 1)))
            for size in (20_000, 40_000, 80_000)
        ),
    )
