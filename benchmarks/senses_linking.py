"""Linking on the nouns of the all-words WSD sets, with each noun's place and lemma given."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from benchmarks.harness import Server, print_table, scratch, served
from benchmarks.senses_data import DEVELOPMENT, Document, all_words
from benchmarks.similarity import WORDNET, wordnet
from taxoweave_shared.contracts.values import DEFAULT_ENCODER

BANDS = 0, 0.5, 0.7, 0.9, 1


def choices(server: Server, documents: Sequence[Document], **how: str) -> list[Any]:
    """Each noun's likeliest concept."""
    chosen = []
    for document in documents:
        spans = [{"start": n.start, "end": n.end, "term": n.lemma} for n in document.nouns]
        answer = server.post("/v1/links", json=how | {"texts": [document.text], "spans": [spans]})
        chosen += [link["concepts"][0] for link in answer["links"][0]]
    return chosen


def main() -> None:
    taxonomy = wordnet().taxonomy
    documents = all_words(taxonomy)
    nouns = [noun for document in documents for noun in document.nouns]
    part = np.array([document.part for document in documents for _ in document.nouns])
    held_out = ~np.isin(part, DEVELOPMENT)
    groups = {"All": part == part, "Held out": held_out, "Development": ~held_out}
    groups |= {name: part == name for name in dict.fromkeys(part.tolist())}

    first = [{"id": taxonomy[taxonomy.senses(noun.lemma)[0]].id} for noun in nouns]
    with scratch() as data, served(data) as server:
        stored = server.upload("taxonomies", WORDNET)
        plain = choices(server, documents, taxonomy=stored, encoder="none")
        linked = choices(server, documents, taxonomy=stored, encoder=DEFAULT_ENCODER)
    right = [
        np.array([each["id"] in noun.right for each, noun in zip(chosen, nouns, strict=True)])
        for chosen in (first, plain, linked)
    ]
    print_table(
        ["Nouns", "Count", "First sense", "Linking, `--encoder none`", "Linking"],
        ([name, own.sum(), *(each[own].mean() for each in right)] for name, own in groups.items()),
    )
    confidence = np.array([each["confidence"] for each in linked])
    bands = [held_out & (np.digitize(confidence, BANDS) == at + 1) for at in range(len(BANDS))]
    print_table(
        ["Confidence from", "Held-out nouns", "Mean confidence", "Right"],
        (
            [str(low), own.sum(), confidence[own].mean(), right[-1][own].mean()]
            for low, own in zip(BANDS, bands, strict=True)
        ),
    )
