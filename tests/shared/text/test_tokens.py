import pytest

from taxoweave_shared.text.tokens import phrase, plain, sentences, words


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


def test_an_abbreviation_ends_no_sentence_and_a_closing_quote_stays_in_its_own():
    text = 'Sr. Cooks, e.g. you, say "Yes." They know C. Apply.'
    assert sentences(text) == ['Sr. Cooks, e.g. you, say "Yes."', "They know C.", "Apply."]


@pytest.mark.parametrize(
    ("text", "expected"),
    [("Cafe\u0301 ÉCOLE", "cafe ecole"), ("ΓΙΑΤΡΌΣ", "γιατροσ"), ("ﬁnance", "finance")]
    + [(word, word) for word in ("कुल", "간호사", "ガス")],
)
def test_accents_go_and_the_marks_of_other_scripts_stay(text, expected):
    assert plain(text) == expected


def test_a_phrase_is_one_token():
    assert phrase("Front-end Developer") == "front_end_developer"
