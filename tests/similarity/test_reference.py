import csv

import numpy as np
import pytest

from taxoweave_shared.formats.options import TaxonomyOptions
from taxoweave_shared.formats.taxonomies import read_taxonomy
from taxoweave_similarity.index import SimilarityIndex
from taxoweave_similarity.measures import score_words


@pytest.fixture(scope="module")
def wordnet(real_data):
    imported = read_taxonomy([real_data / "published" / "wordnet.zip"], TaxonomyOptions())
    return SimilarityIndex(imported.taxonomy)


@pytest.mark.parametrize("measure", ["hss", "hss-taxoss", "path", "lch", "wup"])
def test_wordnet_gives_the_reference_values(real_data, wordnet, measure):
    with (real_data / "reference" / "wordnet-pairs.csv").open() as file:
        rows = list(csv.DictReader(file))
    scores = score_words(wordnet, measure, [(row["word1"], row["word2"]) for row in rows])
    assert len(rows) == 300
    np.testing.assert_allclose(scores, [float(row[measure] or "nan") for row in rows], 0, 1e-9)
