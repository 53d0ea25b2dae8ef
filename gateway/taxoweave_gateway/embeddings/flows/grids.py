"""The default grids, which are small, and the rounds that thin out a large one."""

from typing import NamedTuple

from taxoweave_shared.contracts.embeddings.words import ModelSettings

# The tuned numbers. One that names no source is this project's choice, which no script fits.
# benchmarks/embeddings.py measures what halving costs and saves.
CONCEPT_TOKENS, CORPUS_TOKENS, MENTION_TOKENS = 3_000_000, 6_000_000, 1_500_000
"""How many tokens each grid trains on over all its epochs, so a small text gets more of them."""
LEAST_EPOCHS, MOST_EPOCHS = 5, 300
"""The least is gensim's default, and the most bounds the time that a tiny text takes."""
LEARNING_RATES = 0.1, 0.05
"""The second is fastText's default. It undertrains on WETA's corpus, which TaxoVec cannot see."""
WINDOWS = 5, 10
"""fastText's default, and twice that."""
LARGE_CORPUS, LARGE_MIN_COUNT, SMALL_MIN_COUNT = 100_000, 5, 2
"""Above so many tokens, rare words are cut at word2vec's default. Below, only the one-offs are."""
TOKENS_PER_MIN_COUNT, MOST_MIN_COUNT = 20_000, 10
"""NEE's `min_count` grows with the text, or its list fills with rare spellings of the labels."""
HALVING_TOKENS, ONE_ROUND_MEMBERS, TWO_ROUND_MEMBERS = 20_000, 8, 16
"""A shorter text or a smaller grid costs too little in full to risk a wrong cut."""
ONLY_SHARE, FIRST_SHARE, SECOND_SHARE = 0.2, 0.03, 0.12
"""A round's share of the training: successive halving (Jamieson and Talwalkar 2016), by fours."""
FIRST_CUT, SECOND_CUT, LEAST_FINALISTS = 6, 24, 2
"""One member in so many survives a round. Two finalists leave room for both kinds of model."""


def concept_grid(tokens: int) -> list[ModelSettings]:
    """For WETA's corpus, in which every word of a label counts, however rare."""
    epochs, rate = _epochs(tokens, CONCEPT_TOKENS), LEARNING_RATES[0]
    return [ModelSettings(epochs=epochs, learning_rate=rate, window=each) for each in WINDOWS]


def corpus_grid(tokens: int) -> list[ModelSettings]:
    """For a user's corpus."""
    min_count = LARGE_MIN_COUNT if tokens > LARGE_CORPUS else SMALL_MIN_COUNT
    return _at_each_rate(epochs=_epochs(tokens, CORPUS_TOKENS), min_count=min_count)


def mention_grid(tokens: int) -> list[ModelSettings]:
    """For NEE, which proposes the words of the vocabulary."""
    min_count = min(max(tokens // TOKENS_PER_MIN_COUNT, SMALL_MIN_COUNT), MOST_MIN_COUNT)
    return _at_each_rate(epochs=_epochs(tokens, MENTION_TOKENS), min_count=min_count)


def _at_each_rate(epochs: int, min_count: int) -> list[ModelSettings]:
    return [
        ModelSettings(epochs=epochs, learning_rate=r, min_count=min_count) for r in LEARNING_RATES
    ]


def _epochs(tokens: int, wanted: int) -> int:
    return min(max(round(wanted / tokens), LEAST_EPOCHS), MOST_EPOCHS)


class Round(NamedTuple):
    share: float
    """How much of its training each member gets."""
    survivors: int


def halving(members: int, tokens: int) -> list[Round]:
    """Each round gives four times the training to a fraction of the members."""
    if members < ONE_ROUND_MEMBERS or tokens < HALVING_TOKENS:
        return []
    if members < TWO_ROUND_MEMBERS:
        return [Round(ONLY_SHARE, LEAST_FINALISTS)]
    first = Round(FIRST_SHARE, max(members // FIRST_CUT, 2 * LEAST_FINALISTS))
    return [first, Round(SECOND_SHARE, max(members // SECOND_CUT, LEAST_FINALISTS))]
