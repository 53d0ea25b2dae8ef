"""Joining the words of a phrase into one token, so that the phrase gets a vector of its own."""

import unicodedata
from collections.abc import Iterable, Iterator
from itertools import groupby

from taxoweave_shared.text.languages import language_of_texts
from taxoweave_shared.text.matcher import LabelMatcher
from taxoweave_shared.text.tokens import is_punctuation, split, words

MIN_COUNT = 5
MIN_NPMI = 0.2
BREAK = "|"
"""Stands for punctuation until the phrases are joined, since none reaches across it."""


class Labels:
    """Joins the labels of several words where they occur, the longest first."""

    def __init__(self, labels: Iterable[str]) -> None:
        phrases = list(dict.fromkeys(label for label in labels if len(words(label)) > 1))
        self._tokens = ["_".join(words(label)) for label in phrases]
        self._matcher = LabelMatcher(([label] for label in phrases), language_of_texts(phrases))

    def tokens(self, sentence: str) -> list[str]:
        """Return a sentence's tokens, with breaks. "Bus drivers" is its label's `bus_driver`."""
        parts = split(unicodedata.normalize("NFKC", sentence).lower())
        for start, end, found in reversed(list(self._matcher.find_words(parts))):
            span, labels = slice(2 * start + 1, 2 * end), [self._tokens[at] for at in found]
            written = "_".join(parts[span][::2])
            parts[span] = [written if written in labels else labels[0]]
        tokens = parts[1:2]
        for separator, token in zip(parts[2::2], parts[3::2], strict=False):
            tokens += (BREAK, token) if is_punctuation(separator) else (token,)
        return tokens


class Collocations:
    """Joins neighbouring tokens that occur together more than chance would have it.

    A stop word may stand inside a phrase, but not at either end.
    """

    def __init__(
        self, sentences: Iterable[list[str]], most_words: int, stop_words: frozenset[str]
    ) -> None:
        from gensim.models.phrases import Phrases

        counted = Phrases(
            (clause for sentence in sentences for clause in _clauses(sentence)),
            min_count=MIN_COUNT,
            threshold=MIN_NPMI,
            scoring="npmi",
            # Not `_`, which would confuse a pair with a token that an earlier pass joined.
            delimiter=" ",
            connector_words=stop_words,
            max_vocab_size=5_000_000,
        )
        self._phrases = counted.freeze()
        self._phrases.phrasegrams = {
            pair: score
            for pair, score in self._phrases.phrasegrams.items()
            if pair.count("_") + pair.count(" ") < most_words
        }

    def join(self, tokens: list[str]) -> list[str]:
        return [token.replace(" ", "_") for token in self._phrases[tokens]]


def _clauses(tokens: list[str]) -> Iterator[list[str]]:
    return (list(run) for is_break, run in groupby(tokens, BREAK.__eq__) if not is_break)
