"""The default grids. TaxoVec weeds out bad models but hardly ranks good ones, so they are small."""

from taxoweave_shared.contracts.embeddings import ModelSettings


def concept_grid(tokens: int) -> list[ModelSettings]:
    """For WETA's corpus, in which every word of a label counts, however rare."""
    epochs = _epochs(tokens, 3_000_000)
    return [ModelSettings(epochs=epochs, learning_rate=rate, min_n=2) for rate in (0.1, 0.05)]


def corpus_grid(tokens: int) -> list[ModelSettings]:
    epochs = _epochs(tokens, 6_000_000)
    min_count = 5 if tokens > 100_000 else 2
    return [
        ModelSettings(epochs=epochs, learning_rate=rate, min_count=min_count)
        for rate in (0.1, 0.05)
    ]


def _epochs(tokens: int, wanted: int) -> int:
    """A small corpus needs more passes, to make about as many updates as a larger one."""
    return min(max(round(wanted / tokens), 5), 300)
