"""A trial: a short training that predicts how the full one would do."""

import math
from dataclasses import replace
from pathlib import Path

from taxoweave_embeddings import sentences
from taxoweave_embeddings.trainers.text import Text
from taxoweave_shared.contracts.embeddings.words import ModelSettings

# Both were set by inspection.
RATE_POWER = 1 / 3
"""A short run does best at a higher rate. Without this, trials would favour high rates."""
MAX_RATE_FACTOR = 2
"""Beyond this, rates that do well in full diverge."""


def shorten(
    text: Text, settings: ModelSettings, share: float, scratch: Path
) -> tuple[Text, ModelSettings]:
    """Return the text and settings for a `share` of the passes, thinning sentences if need be.

    The vocabulary stays whole, so that every label still has its vector.
    """
    passes = settings.epochs * share
    epochs = math.ceil(round(passes, 6)) or 1
    rate = settings.learning_rate * min(share**-RATE_POWER, MAX_RATE_FACTOR)
    if (part := passes / epochs) < 0.999:
        lines = enumerate(sentences.read(text.path))
        kept = (line for at, line in lines if at * part % 1 < part)
        text = replace(text, path=scratch, tokens=sentences.write(kept, scratch))
    return text, settings.model_copy(update={"epochs": epochs, "learning_rate": rate})
