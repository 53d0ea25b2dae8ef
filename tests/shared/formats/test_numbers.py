import pytest

from taxoweave_shared.formats.tables.numbers import is_gap, likely_mark, read_number, shown_mark


@pytest.mark.parametrize(
    ("cells", "delimiter", "numbers"),
    [
        ("1,234|56", ",", [1234, 56]),
        ("1,234|1,234,567.5", ";", [1234, 1234567.5]),
        ("1.234|0,5", ",", [1234, 0.5]),
        ("1.234|56", ";", [1234, 56]),
        ("1.234|56", ",", [1.234, 56]),
        ("1,200|56", "tab", [1200, 56]),
        ("1,234|5678", ";", [1.234, 5678]),
        ("0,125|1,250", "tab", [0.125, 1.25]),
        ("1\u202f234,5|−2", ";", [1234.5, -2]),
        ("1'234.50|12,34,567|$5|7 %|1e3", ";", [1234.5, 1234567, 5, 7, 1000]),
        ("1,234|2,345", ";", None),
        ("1,234|56", "tab", None),
        ("1.200|56", ",", None),
        ("1.234|1,234", ",", None),
    ],
)
def test_a_column_is_read_rightly_or_left_open(cells, delimiter, numbers):
    texts = cells.split("|")
    mark = shown_mark(texts) or likely_mark(texts, delimiter)
    assert (mark and [read_number(text, mark) for text in texts]) == numbers


@pytest.mark.parametrize("text", ["<5", "12 p", "(12)", "1,23.4", "1_000", "inf", "1e999", "e5"])
def test_other_text_is_neither_a_number_nor_a_gap(text):
    assert (read_number(text, "."), read_number(text, ","), is_gap(text)) == (None, None, False)


def test_gaps():
    assert all(map(is_gap, ["", ":", "..", "-", "**", "#", "NA", "n/a", "NaN", "(D)", "[c]", "x"]))
