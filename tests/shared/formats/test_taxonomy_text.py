import pytest

from tests.shared.formats.reading import labels, noted, tree

TERMS = ["C++", "C#", ".NET", "R", "C", "nan", "résumé", "resume", "Ωμέγα", "Пекарь", 'chef "x"']


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_flat_list_keeps_its_terms_distinct(load, encoding):
    text = "\r\n".join([*TERMS, "", " R ", "farming, mixed"])
    assert list(tree(load(text.encode(encoding), "t.txt"))) == [*TERMS, "farming, mixed"]


@pytest.mark.parametrize("header", ["", "Term\n"])
def test_a_list_saved_as_one_column(load, header):
    assert list(tree(load(f'{header}baker\n"cook, head"\nnurse\n'))) == [
        "baker",
        "cook, head",
        "nurse",
    ]


def test_a_list_whose_terms_look_like_column_names(load):
    terms = ["data analyst", "name", "code reviewer", "parent educator, senior"]
    assert list(tree(load("\n".join(terms), "t.txt"))) == terms


@pytest.mark.parametrize("mark", [" - ", "    : "])
def test_paths_with_ids(load, mark):
    text = f"# Version 1\n\n7{mark}Food > Bread - sliced\n1{mark}Food\n"
    imported = load(text, "t.txt")
    assert tree(imported) == {"7": "1", "1": ""}
    assert labels(imported)["7"] == ["Bread - sliced"]
    assert noted(imported, "Version 1")


def test_paths_that_list_only_leaves(load):
    assert tree(load("A > Other\nB > Other\n", "t.txt")) == {
        "A": "",
        "A > Other": "A",
        "B": "",
        "B > Other": "B",
    }


def test_an_indented_outline(load):
    assert list(tree(load("A\n\tB\n\t\tC\n\tD\n", "t.txt")).values()) == ["", "A", "A > B", "A"]


def test_paths_without_spaces_and_terms_with_the_same_mark(load):
    assert tree(load("A\nA>B\n", "t.txt")) == {"A": "", "A > B": "A"}
    assert not any(tree(load("age > 65\nsmoker\nrunner\ndriver\n", "t.txt")).values())


def test_numbered_lines(load):
    imported = load("1. Food\n1.1 Bread\n2. Drink\n", "t.txt")
    assert (tree(imported)["1.1"], labels(imported)["1.1"]) == ("1.", ["Bread"])


def test_bullets_are_no_part_of_a_label(load):
    bulleted = load("- Drinks\n  * Beer\n  • Wine\n- -20% offers\n", "t.txt")
    assert labels(bulleted) == labels(load("Drinks\n  Beer\n  Wine\n-20% offers\n", "t.txt"))
