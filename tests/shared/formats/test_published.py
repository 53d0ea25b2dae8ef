import pytest

from taxoweave_shared.formats.mappings import read_mappings
from taxoweave_shared.formats.options import TaxonomyOptions
from taxoweave_shared.formats.taxonomies import read_taxonomy

CONCEPTS_AND_ROOTS = {
    "ISIC_Rev_4_english_structure.txt": (766, 21),
    "NACE.csv": (996, 88 + 21),
    "ateco-2025.xlsx": (3257, 22),
    "SOC_Structure.xlsx": (1596, 23),
    "taxonomy-with-ids.en-US.txt": (5595, 21),
    "categories.en.txt.gz": (10365, 25),
    "esco-1.0.8-it": (3561, 10),
    "esco-1.2.1-en": (3658, 10),
    "esco-1.0.3-en.zip": (3561, 10),
    "onet-27": (1016, 867),
    **{f"physh.{syntax}.gz": (3847, 464) for syntax in ("ttl", "rdf", "nt", "json")},
    "acm-ccs-2012.xml": (2113, 13),
    "yso-excerpt.ttl": (270, 3),
    "mouse.owl.gz": (2737, 1050),
    "human.owl.gz": (3298, 1),
    "cmt.owl": (29, 8),
    "plana.obo": (495, 6),
    "ms.obo": (2662, 99),
    "wordnet.zip": (82115, 1),
    "more/cpv-a.csv": (9454, 45),
    "more/jel.csv": (998, 20),
    "more/iab-content-1.0.tsv": (392, 26),
    "more/iab-content-3.1.tsv": (704, 37),
    "more/SITC4.csv": (5066, 7),
    "more/naf.xls": (1728, 21),
    "more/anzsco-2022.xlsx": (1590, 8),
    "more/naics07.txt": (2328, 20),
    "more/uksoc.txt": (412, 412),
    "more/cofog.csv": (188, 10),
    "more/CN2021.csv": (12331, 21),
}


def read(path):
    return read_taxonomy([path], TaxonomyOptions()).taxonomy


@pytest.mark.parametrize("name", CONCEPTS_AND_ROOTS)
def test_each_sample_loads_with_no_option(real_data, name):
    taxonomy = read(real_data / "published" / name)
    assert (len(taxonomy), len(taxonomy.roots)) == CONCEPTS_AND_ROOTS[name]


@pytest.mark.parametrize(
    ("published", "reshaped"),
    [
        ("esco-1.0.8-it", "esco-1.0.8-it"),
        ("taxonomy-with-ids.en-US.txt", "google-products"),
        ("mouse.owl.gz", "mouse"),
        ("human.owl.gz", "human"),
    ],
)
def test_parents_agree_with_an_independent_conversion(real_data, published, reshaped):
    ours = read(real_data / "published" / published)
    theirs = read(real_data / f"taxonomies/{reshaped}.csv.gz")
    assert {c.id: set(c.parents) for c in ours} == {c.id: set(c.parents) for c in theirs}


@pytest.mark.parametrize(
    ("name", "pairs", "pair"),
    [
        ("map-ISIC4_CPC21.csv", 2663, ("0111", "01121")),
        ("map-isic4-isic31.txt", 737, ("0113", "0111")),
        ("map-naics2017-isic4.xlsx", 1655, ("111110", "0111")),
    ],
)
def test_each_correspondence_table_loads_with_no_option(real_data, name, pairs, pair):
    found = read_mappings(real_data / "published/more" / name)
    assert (len(found), (found[2].source_id, found[2].target_id)) == (pairs, pair)
