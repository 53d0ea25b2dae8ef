"""The default grids, which are small, and the rounds that thin out a large one."""

from typing import NamedTuple

from taxoweave_shared.contracts.embeddings.words import ModelSettings


def concept_grid(tokens: int) -> list[ModelSettings]:
    """For WETA's corpus, in which every word of a label counts, however rare."""
    epochs = _epochs(tokens, 3_000_000)
    return [ModelSettings(epochs=epochs, learning_rate=0.1, window=window) for window in (5, 10)]


def corpus_grid(tokens: int) -> list[ModelSettings]:
    epochs = _epochs(tokens, 6_000_000)
    min_count = 5 if tokens > 100_000 else 2
    return [
        ModelSettings(epochs=epochs, learning_rate=rate, min_count=min_count)
        for rate in (0.1, 0.05)
    ]


def mention_grid(tokens: int) -> list[ModelSettings]:
    """For NEE, whose list fills with one-off spellings of the labels unless rare words are cut."""
    epochs = _epochs(tokens, 1_500_000)
    min_count = min(max(tokens // 20_000, 2), 10)
    return [
        ModelSettings(epochs=epochs, learning_rate=rate, min_count=min_count)
        for rate in (0.1, 0.05)
    ]


def _epochs(tokens: int, wanted: int) -> int:
    """A small corpus needs more passes, to make about as many updates as a larger one."""
    return min(max(round(wanted / tokens), 5), 300)


class Round(NamedTuple):
    share: float
    """How much of its training each member gets."""
    survivors: int


def halving(members: int, tokens: int) -> list[Round]:
    """Each round gives four times the training to a fraction of the members."""
    # A few members, or a short text, cost too little in full to risk a wrong cut.
    if members < 8 or tokens < 20_000:
        return []
    if members < 16:
        return [Round(0.2, 2)]
    return [Round(0.03, max(members // 6, 4)), Round(0.12, max(members // 24, 2))]
