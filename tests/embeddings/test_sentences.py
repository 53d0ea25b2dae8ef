from taxoweave_embeddings import sentences
from tests.corpora import SKILLS

FILLER = [f"The w{number} is in a v{number}" for number in range(40)]


def prepared(texts, path, sentinels=None):
    sentences.write(sentences.of_texts(texts, [SKILLS]), path)
    if sentinels:
        sentences.keep_sentinels(path, [SKILLS], sentinels)
    sentences.join_phrases(path, 4)
    return list(sentences.read(path))


def test_a_phrase_neither_crosses_punctuation_nor_ends_in_a_stop_word(tmp_path):
    texts = ["The truck driver (Berlin), a head of sales"] * 10 + FILLER
    first = prepared(texts, tmp_path / "text")[0]
    assert first == ["the", "truck_driver", "berlin", "a", "head_of_sales"]


def test_a_label_is_one_token_in_any_number():
    found = sentences.of_texts(["Two Code Reviews. Code, review"], [SKILLS])
    assert list(found) == [["two", "code_review"], ["code", "|", "review"]]


def test_nes_keeps_the_content_of_sentences_with_the_commonest_labels(tmp_path):
    texts = ["We want 3 years of code review, and Rust. Lunch is free.", "Code review!", "Java, Go"]
    assert prepared(texts, tmp_path / "text", sentinels=1) == [
        ["want", "years", "code_review", "rust"],
        ["code_review"],
    ]
