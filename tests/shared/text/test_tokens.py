import pytest

from taxoweave_shared.text.tokens import phrase, sentences, words


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("C, C++, C# or .NET (not R)", ["c", "c++", "c#", "or", ".net", "not", "r"]),
        ("The end.Next", ["the", "end", "next"]),
        ("Cafe\u0301 ΓΙΑΤΡΌΣ врач", ["café", "γιατρός", "врач"]),
        ("शिक्षक", ["शिक्षक"]),
        ("data_analyst\u00a0(m/f)", ["data", "analyst", "m", "f"]),
    ],
)
def test_words(text, expected):
    assert words(text) == expected


def test_sentences_end_at_stops_lines_and_bullets_but_not_inside_a_name():
    assert sentences("Use Node.js daily. Why?\n• SQL") == ["Use Node.js daily.", "Why?", "SQL"]


def test_a_phrase_is_one_token():
    assert phrase("Front-end Developer") == "front_end_developer"
