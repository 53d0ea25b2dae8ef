"""How each similarity measure on WordNet's nouns agrees with people's ratings."""

import csv

import numpy as np
from scipy.stats import spearmanr

from benchmarks.harness import DATA, print_table
from taxoweave_shared.formats.corpora import read_documents
from taxoweave_shared.formats.options import CorpusOptions, TaxonomyOptions
from taxoweave_shared.formats.taxonomies import read_taxonomy
from taxoweave_similarity.index import SimilarityIndex
from taxoweave_similarity.measures import MEASURES, score_words
from taxoweave_similarity.mentions import count_mentions

RATED = DATA / "word-benchmarks" / "similarity"
WORDNET = DATA / "published" / "wordnet.zip"
WIKIPEDIA = DATA / "corpora" / "wikipedia.jsonl.gz"
SETS = {
    "MC30": "EN-MC-30.txt",
    "RG65": "EN-RG-65.txt",
    "WS353 sim": "EN-WS-353-SIM.txt",
    "WS353 rel": "EN-WS-353-REL.txt",
    "MEN": "EN-MEN-TR-3k.txt",
    "MTurk287": "EN-MTurk-287.txt",
    "MTurk771": "EN-MTurk-771.txt",
    "RW": "EN-RW-STANFORD.txt",
}
Ratings = dict[tuple[str, str], float]


def wordnet() -> SimilarityIndex:
    return SimilarityIndex(read_taxonomy([WORDNET], TaxonomyOptions()).taxonomy)


def simlex_nouns() -> Ratings:
    with (RATED / "SimLex-999.txt").open() as file:
        rows = [row for row in csv.DictReader(file, delimiter="\t") if row["POS"] == "N"]
    return {(row["word1"], row["word2"]): float(row["SimLex999"]) for row in rows}


def rated_sets(index: SimilarityIndex) -> dict[str, Ratings]:
    """The pairs of each set whose words are both nouns."""
    found = {"SimLex nouns": simlex_nouns()}
    for name, file in SETS.items():
        rows = map(str.split, (RATED / file).read_text().splitlines())
        found[name] = {(one, other): float(rating) for one, other, rating in rows}
    senses = index.taxonomy.senses
    return {
        name: {pair: rating for pair, rating in ratings.items() if all(map(senses, pair))}
        for name, ratings in found.items()
    }


def main() -> None:
    index = wordnet()
    sets = rated_sets(index)

    def row(title: str, index: SimilarityIndex, measure: str) -> list[object]:
        correlations = [
            # Rounded, so that the last bit of a sum does not break a tie.
            spearmanr(score_words(index, measure, [*rated]).round(12), [*rated.values()]).statistic
            for rated in sets.values()
        ]
        return [title, *correlations, np.mean(correlations)]

    texts = (document["text"] for document in read_documents([WIKIPEDIA], CorpusOptions()))
    informed = index.with_mentions(count_mentions(index.taxonomy, texts))
    print_table(
        ["Measure", *sets, "Mean"],
        [
            ["Pairs", *map(len, sets.values()), ""],
            *(row(f"`{measure}`", index, measure) for measure in MEASURES),
            *(row(f"`{m}`, Wikipedia's IC", informed, m) for m in ("resnik", "lin", "jcn")),
        ],
    )
