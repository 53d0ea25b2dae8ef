"""How the time of `audit` and `build` grows, and what an audit of ESCO takes."""

import time
from collections.abc import Callable

from threadpoolctl import threadpool_limits

from benchmarks import harness, term_lists
from benchmarks.ranker.profiles import encoded
from benchmarks.ranker.tasks import taxonomy
from taxoweave_enrichment.audit.findings import audit
from taxoweave_enrichment.building.induction import build
from taxoweave_shared.model.glosses import texts_to_encode
from taxoweave_shared.model.taxonomy import Taxonomy

SIZES = 5_000, 50_000


def main() -> None:
    growth()
    esco()


def growth() -> None:
    """CPU seconds in one thread, on WordNet's nouns with their definitions and no encoder."""
    parts = [term_lists.part("wordnet.zip", "entity.n.01", size) for size in (500, *SIZES)]

    def row(job: Callable[[Taxonomy], object], inputs: list[Taxonomy]) -> tuple[str, ...]:
        seconds = []
        # The first and smallest input pays for loading the libraries.
        for each in inputs:
            start = time.process_time()
            job(each)
            seconds.append(time.process_time() - start)
        _, small, large = seconds
        return job.__name__, f"{small:.1f}", f"{large:.1f}", f"{large / small:.1f}"

    jobs = (audit, parts), (build, list(map(term_lists.shuffled, parts)))
    with threadpool_limits(1):
        header = "Job", *(f"CPU seconds for {size:,}" for size in SIZES), "Ratio"
        harness.print_table(header, (row(*job) for job in jobs))


def esco() -> None:
    """CPU seconds in one thread, with the encoder's vectors at hand."""
    whole = taxonomy("esco-1.0.8-en")
    vectors = encoded(texts_to_encode(whole))
    with threadpool_limits(1):
        start = time.process_time()
        found = audit(whole, vectors)
        row = len(whole), len(found), f"{time.process_time() - start:.1f}"
    harness.print_table(("ESCO's concepts", "Findings", "CPU seconds"), [row])
