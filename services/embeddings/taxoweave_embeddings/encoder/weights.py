"""What a BERT or XLM-R model computes with: its tokenizer, and its weights as arrays."""

from collections.abc import Mapping, Sequence
from typing import Any

import ml_dtypes  # noqa: F401  It teaches numpy the bfloat16 that checkpoints are saved in.
import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file
from tokenizers import Tokenizer

from taxoweave_embeddings.encoder.checkpoint import MAX_TOKENS, Checkpoint
from taxoweave_embeddings.encoder.tuned import Arrays

WORDS = "embeddings.word_embeddings.weight"
TOKENS = "tokens"
"""Among a tuning's changes, the ids of the only tokens for which `WORDS` has rows."""
_TEXTS_AT_ONCE = 256


def read_weights(checkpoint: Checkpoint, changes: Arrays | None = None) -> Arrays:
    """Return a checkpoint's weights by their plain names, with a tuning's `changes` in place."""
    weights = {
        name.removeprefix("bert.").removeprefix("roberta."): tensor
        for name, tensor in load_file(checkpoint.folder / "model.safetensors").items()
    }
    if changes:
        weights[WORDS][changes[TOKENS]] = changes[WORDS].astype(np.float32)
        weights |= {name: changes[name] for name in changes.keys() - {WORDS, TOKENS}}
    return weights


def position_embeddings(weights: Arrays, config: Mapping[str, Any]) -> NDArray[np.float32]:
    """Return what is added to a word's vector at each position that is read."""
    # XLM-R counts positions from after its padding token.
    first = config["pad_token_id"] + 1 if config["model_type"] == "xlm-roberta" else 0
    positions = weights["embeddings.position_embeddings.weight"][first:][:MAX_TOKENS]
    segment = weights["embeddings.token_type_embeddings.weight"][0]
    return np.asarray(positions.astype(np.float32) + segment.astype(np.float32))


class Tokens:
    """Gives the ids of texts' first `most` tokens, after the model's prompt."""

    def __init__(self, checkpoint: Checkpoint, most: int) -> None:
        self._prompt = checkpoint.prompt
        self._tokenizer = Tokenizer.from_file(str(checkpoint.folder / "tokenizer.json"))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(most)

    def __call__(self, texts: Sequence[str]) -> list[list[int]]:
        texts = [self._prompt + text for text in texts]
        # In parts, because an encoding weighs far more than its ids.
        parts = (texts[at : at + _TEXTS_AT_ONCE] for at in range(0, len(texts), _TEXTS_AT_ONCE))
        return [each.ids for part in parts for each in self._tokenizer.encode_batch_fast(part)]
