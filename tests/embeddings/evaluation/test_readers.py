from collections import Counter

import pytest

from taxoweave_embeddings.evaluation import sets
from taxoweave_embeddings.evaluation.readers import read_sets
from taxoweave_shared.errors import InvalidInput

RATED = [("cat", "dog", 7.5), ("car", "nan", 1.0)]


@pytest.fixture
def read(tmp_path):
    def read(files, encoding="utf-8"):
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_text(text, encoding, newline="")
        return read_sets([tmp_path])

    return read


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "text",
    [
        "cat\tdog\t7.5\r\ncar\tnan\t1\r\n",
        "# ratings\ncat dog 7.5\n\ncar nan 1.0",
        "Word 1;Word 2;Human (mean)\ncat;dog;7,5\ncar;nan;1\n",
        ",word1,word2,similarity\n0,cat,dog,7.5\n1,car,nan,1\n",
        "word1\tword2\tPOS\tSimLex999\tSD\ncat\tdog\tN\t7.5\t2\ncar\tnan\tN\t1\t3\n",
    ],
)
def test_rated_pairs_in_the_usual_layouts(read, text, encoding):
    assert read({"a.txt": text}, encoding) == ([sets.RatedPairs("a.txt", RATED)], [])


@pytest.mark.parametrize(
    "text",
    [": capitals\nRome Italy Oslo Norway\n", "word1,word2,word3,target\nRome,Italy,Oslo,Norway"],
)
def test_analogies(read, text):
    assert read({"a.txt": text})[0][0].items == [("Rome", "Italy", "Oslo", "Norway")]


def test_categories_lose_blank_rows_and_tags(read):
    [found], _ = read({"c.csv": ",category,word\n0,bird,owl_N\n1,bird,\n2,hand tool,saw\n"})
    assert found == sets.Categories("c.csv", [("owl", "bird"), ("saw", "hand tool")])


def test_the_outlier_clusters_of_a_folder_are_one_set(read):
    found, _ = read({"odd/1.txt": "a\nb\n\nx\n", "odd/2.txt": "c\r\nd e\r\n\r\ny\r\nz\r\n\r\n"})
    assert found == [sets.Outliers("odd", [(["a", "b"], ["x"]), (["c", "d e"], ["y", "z"])])]


def test_semeval_joins_ratings_to_their_prototypes(read):
    gold = {"GoldRatings-1a.txt": '#\n 6.5 "tree:oak"\n-1.0 "oak:tree"\n'}
    with pytest.raises(InvalidInput, match="add subcategories-paradigms"):
        read(gold)
    [found], _ = read({"subcategories-paradigms.txt": "1, a, CLASS, A:B, dog:pug. fish: cod\n"})
    rated = [("tree", "oak", 6.5), ("oak", "tree", -1)]
    assert found.items == [([("dog", "pug"), ("fish", "cod")], rated)]


def test_bats_gives_hypernyms_one_direction_and_synonyms_every_pairing(read):
    (hypernyms, synonyms), notes = read(
        {
            "L01 [hypernyms - animals].txt": "ant\tinsect/animal/\n",
            "L03 [hyponyms - misc].txt": "bag\tpouch\n",
            "L08 [synonyms - exact].txt": "auto\tcar/motorcar\n",
            "L09 [antonyms - gradable].txt": "big\tsmall/tiny\n",
            "E01 [country - capital].txt": "rome\titaly\n",
        }
    )
    assert hypernyms.items == [("ant", "animal"), ("ant", "insect"), ("pouch", "bag")]
    cars = [("auto", "car"), ("auto", "motorcar"), ("car", "motorcar")]
    assert synonyms.items == [*cars, ("small", "tiny")]
    assert notes == ["left out, as no task reads them: E01 [country - capital].txt"]


def test_a_set_that_comes_twice_counts_once(read):
    found, notes = read({"a.txt": "a b 1\nc d 2\n", "b.csv": "c,d,2\na,b,1\n"})
    assert (len(found), notes) == (1, ["left out b.csv, which repeats a.txt"])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a b 1\nc d high\ne f 2\n", "a.txt, row 2: expected two words and a rating"),
        ("word1,word2,score\na,b,nan\n", "a.txt, row 2: expected two words and a rating"),
        ("Some notes on the data here.\n", "a.txt: no benchmark set was found"),
        ("", "a.txt: no benchmark set was found"),
    ],
)
def test_bad_files_are_refused_with_the_cause(read, text, message):
    with pytest.raises(InvalidInput, match=message):
        read({"a.txt": text})


def test_the_published_sets(real_data):
    found, _ = read_sets([real_data / "word-benchmarks"])
    sizes = {one.name.rpartition("/")[2]: len(one.items) for one in found}
    assert Counter(type(one) for one in found)[sets.RatedPairs] == 14
    published = {"questions-words.txt": 19544, "msr.csv": 8000, "SemEval-2012": 79, "ap.csv": 402}
    assert sizes.items() >= (published | {"8-8-8": 8, "en": 500}).items()
