"""Joining the words of a phrase into one token, so that the phrase gets a vector of its own."""

from collections.abc import Iterable, Iterator
from itertools import accumulate, groupby

from taxoweave_shared.text.tokens import words

MIN_COUNT = 5
MIN_NPMI = 0.2
BREAK = "|"
"""Stands for punctuation until the phrases are joined, since none reaches across it."""


class Labels:
    """Joins a taxonomy's labels where they occur, the longest first."""

    def __init__(self, labels: Iterable[str]) -> None:
        split = [parts for label in labels if len(parts := words(label)) > 1]
        self._whole = {"_".join(parts) for parts in split}
        self._starts = {start for parts in split for start in accumulate(parts, "{}_{}".format)}

    def join(self, tokens: list[str]) -> list[str]:
        joined = []
        start = 0
        while start < len(tokens):
            best, end = tokens[start], start + 1
            span, at = best, end
            while at < len(tokens) and span in self._starts:
                span, at = f"{span}_{tokens[at]}", at + 1
                if span in self._whole:
                    best, end = span, at
            joined.append(best)
            start = end
        return joined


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
