"""How many planted faults an audit finds. Its weights have seen none of these taxonomies."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from benchmarks import planting
from benchmarks.harness import print_table
from benchmarks.ranker.profiles import encoded
from benchmarks.ranker.tasks import taxonomy
from taxoweave_enrichment.audit.findings import audit
from taxoweave_shared.model.finding import ConceptFinding, Flaw
from taxoweave_shared.model.glosses import texts_to_encode
from taxoweave_shared.model.taxonomy import Taxonomy

ESCO = "esco-1.0.8-en"
NAMES = ("nace2", "isic4", "google-products", ESCO)
SEEDS, FIRST = (1, 2, 3), 40
Plant = Callable[[Taxonomy, int], planting.Planted]
TASKS: list[tuple[str, str, Flaw, Plant]] = [
    *((name, "Leaves moved", Flaw.MISPLACED, planting.moved) for name in NAMES),
    (ESCO, "Duplicates", Flaw.DUPLICATE, planting.duplicated),
    (ESCO, "Duplicates, label taken away", Flaw.DUPLICATE, partial(planting.duplicated, kept=0)),
    (ESCO, "Synonyms", Flaw.SYNONYM, planting.mislabelled),
]


def main(has_encoder: bool = True, seeds: tuple[int, ...] = SEEDS) -> None:
    header = "In the first 40 of the kind", "Worst seed", "Right repair", "In the first 40 of all"
    rows = (
        (name, fault, *_summary(list(measured(name, flaw, plant, has_encoder, seeds))))
        for name, fault, flaw, plant in TASKS
    )
    print_table(("Taxonomy", "Planted", *header), rows)


def measured(
    name: str, flaw: Flaw, plant: Plant, has_encoder: bool, seeds: tuple[int, ...]
) -> Iterator[tuple[float, ...]]:
    """A repair counts as right only if its finding is among the first 40 of the kind."""
    vectors = encoded(texts_to_encode(taxonomy(name))) if has_encoder else None
    for seed in seeds:
        spoilt, truth = plant(planting.without_codes(taxonomy(name)), seed)
        found = audit(spoilt, vectors)
        own = [each for each in found if each.flaw is flaw][:FIRST]
        hits = [each for each in own if _is_hit(each, truth)]
        repaired = [each for each in hits if truth[_spoilt(each)] == each.others[0].id]
        overall = [each for each in found[:FIRST] if each in hits]
        yield tuple(len(each) / len(truth) for each in (hits, repaired, overall))


def _spoilt(finding: ConceptFinding) -> str:
    is_label = finding.flaw is Flaw.SYNONYM
    return f"{finding.concept_id} {finding.subject}" if is_label else finding.concept_id


def _is_hit(finding: ConceptFinding, truth: dict[str, str]) -> bool:
    """A duplicate is found only together with its original."""
    right = truth.get(_spoilt(finding))
    return right == finding.others[0].id if finding.flaw is Flaw.DUPLICATE else right is not None


def _summary(figures: list[tuple[float, ...]]) -> tuple[float, ...]:
    found, repaired, overall = np.mean(figures, axis=0).tolist()
    return found, min(each[0] for each in figures), repaired, overall
