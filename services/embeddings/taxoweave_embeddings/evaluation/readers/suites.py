"""Sets that span the files of a suite: SemEval-2012 task 2 and BATS."""

import re
from collections.abc import Iterator
from itertools import combinations

from taxoweave_embeddings.evaluation import sets
from taxoweave_embeddings.evaluation.readers.tabular import parse_rows
from taxoweave_embeddings.evaluation.sets import Pair, RatedPair
from taxoweave_shared.formats.files import File
from taxoweave_shared.formats.tables.table import Row

GOLD_RATINGS = re.compile(r"goldratings-(\d+[a-z])\.txt")
PARADIGMS = "subcategories-paradigms.txt"


def read_semeval(files: list[File]) -> Iterator[sets.Relations]:
    def pair(text: str) -> Pair:
        one, other = text.strip().strip('"').split(":")
        return one, other

    def paradigm(cells: list[str]) -> tuple[str, list[Pair]]:
        number, letter, _family, _relation, *rest = cells
        # The published file parts its pairs by commas, full stops or mere spaces.
        pairs = " ".join(rest)
        return number + letter, re.findall(r"([\w-]+): ?([\w-]+)", pairs)

    def rated(cells: list[str]) -> RatedPair:
        rating, text = cells
        return *pair(text), float(rating)

    prototypes: dict[str, list[Pair]] = {}
    for file in files:
        if file.plain_name == PARADIGMS:
            prototypes.update(parse_rows(file, _split(file, r",\s*"), paradigm, "a relation"))
    relations = []
    for file in files:
        if match := GOLD_RATINGS.fullmatch(file.plain_name):
            if match[1] not in prototypes:
                raise file.error(f"its prototypes are missing; add {PARADIGMS}")
            ratings = parse_rows(file, _split(file, r'\s+(?=")'), rated, "a rating and a pair")
            relations.append((prototypes[match[1]], ratings))
    if relations:
        yield sets.Relations("SemEval-2012", relations)


def read_bats(files: dict[str, File]) -> Iterator[sets.Hypernyms | sets.Synonyms]:
    """The pairs that the TaxoVec experiments draw from BATS's lexicographic relations."""

    def entries(*codes: str) -> list[tuple[str, list[str]]]:
        return [
            (word, [other for other in others if other and other != word])
            for code in codes
            if code in files
            for _, (word, *others) in _split(files[code], r"[\s/]+")
        ]

    hypernyms = {(word, other) for word, others in entries("l01", "l02") for other in others}
    hypernyms |= {(other, word) for word, others in entries("l03") for other in others}
    # The antonyms of one word are synonyms of each other.
    groups = [[word, *others] for word, others in entries("l07", "l08")]
    groups += [others for _, others in entries("l09")]
    synonyms = {pair for group in groups for pair in combinations(sorted(set(group)), 2)}
    if hypernyms:
        yield sets.Hypernyms("BATS hypernyms", sorted(hypernyms))
    if synonyms:
        yield sets.Synonyms("BATS synonyms", sorted(synonyms))


def _split(file: File, separator: str) -> list[Row]:
    lines = enumerate(map(str.strip, file.lines()), 1)
    return [(n, re.split(separator, line)) for n, line in lines if line and line[0] != "#"]
