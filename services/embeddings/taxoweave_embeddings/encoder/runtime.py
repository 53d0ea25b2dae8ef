"""Running a checkpoint on ONNX Runtime."""

import os
from collections.abc import Iterator, Sequence
from itertools import groupby

# Read once, at the import below.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import ml_dtypes  # noqa: F401  It teaches numpy the bfloat16 that checkpoints are saved in.
import numpy as np
import onnxruntime
from safetensors.numpy import load_file
from tokenizers import Tokenizer

from taxoweave_embeddings.encoder.checkpoint import MAX_TOKENS, Checkpoint
from taxoweave_embeddings.encoder.graph import build_graph
from taxoweave_shared.numeric.threads import thread_pool
from taxoweave_shared.numeric.vectors import Matrix, unit
from taxoweave_shared.platform.jobs.work import Progress, unwatched

_BATCH_TOKENS = 256
_TEXTS_AT_ONCE = 256


class OnnxEncoder:
    def __init__(self, checkpoint: Checkpoint, pooling: str, int8: bool = True) -> None:
        config = checkpoint.read("config.json")
        weights = {
            name.removeprefix("bert.").removeprefix("roberta."): tensor
            for name, tensor in load_file(checkpoint.folder / "model.safetensors").items()
        }
        self._words = weights["embeddings.word_embeddings.weight"]
        # XLM-R counts positions from after its padding token.
        first = config["pad_token_id"] + 1 if config["model_type"] == "xlm-roberta" else 0
        positions = weights["embeddings.position_embeddings.weight"][first:][:MAX_TOKENS]
        segment = weights["embeddings.token_type_embeddings.weight"][0]
        self._positions = positions.astype(np.float32) + segment.astype(np.float32)
        self._tokenizer = Tokenizer.from_file(str(checkpoint.folder / "tokenizer.json"))
        self._prompt = checkpoint.prompt
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(len(self._positions))
        options = onnxruntime.SessionOptions()
        # One batch a core scales better than all cores on one batch.
        options.intra_op_num_threads = 1
        self._session = onnxruntime.InferenceSession(
            build_graph(weights, config, pooling, int8),
            options,
            ["CPUExecutionProvider"],
            # The fused kernel takes twice as long as the two that it replaces.
            disabled_optimizers=["SkipLayerNormFusion"],
        )

    def encode(self, texts: Sequence[str], progress: Progress = unwatched) -> Matrix:
        """One unit vector a text, from its first `MAX_TOKENS` tokens."""
        texts = [self._prompt + text for text in texts]
        # In parts, because an encoding weighs far more than its ids.
        parts = (texts[at : at + _TEXTS_AT_ONCE] for at in range(0, len(texts), _TEXTS_AT_ONCE))
        tokens = [each.ids for part in parts for each in self._tokenizer.encode_batch_fast(part)]
        batches = list(_batches([len(ids) for ids in tokens]))
        vectors = np.zeros((len(texts), self._words.shape[1]), dtype=np.float32)

        def run(batch: list[int]) -> None:
            words = self._words[np.array([tokens[at] for at in batch])].astype(np.float32)
            embedded = words + self._positions[: words.shape[1]]
            vectors[batch] = self._session.run(None, {"tokens": embedded})[0]

        with thread_pool() as pool:
            for done, _ in enumerate(pool.map(run, batches), 1):
                progress(done / len(batches))
        return unit(vectors)


def _batches(lengths: list[int]) -> Iterator[list[int]]:
    """Positions of texts that have the same length, few enough to stay in the processor's cache."""
    order = sorted(range(len(lengths)), key=lengths.__getitem__)
    for length, group in groupby(order, key=lengths.__getitem__):
        members, size = list(group), max(1, _BATCH_TOKENS // length)
        yield from (members[at : at + size] for at in range(0, len(members), size))
