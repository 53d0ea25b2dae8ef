"""Any other sentence-transformers model, through the optional extra that installs PyTorch."""

from collections.abc import Sequence

import numpy as np

from taxoweave_embeddings.encoder.checkpoint import MAX_TOKENS, Checkpoint
from taxoweave_shared.errors import InvalidInput
from taxoweave_shared.numeric.vectors import Matrix, unit
from taxoweave_shared.platform.jobs.work import Progress, unwatched

_CHUNK = 1024


class TorchEncoder:
    def __init__(self, checkpoint: Checkpoint) -> None:
        try:
            from sentence_transformers import SentenceTransformer
        except ImportError:
            raise InvalidInput(
                "this encoder is not a plain BERT or XLM-R model, so it needs the extra"
                " `taxoweave[sentence-transformers]`"
            ) from None
        self._model = SentenceTransformer(str(checkpoint.folder))
        self._model.max_seq_length = min(self._model.max_seq_length or MAX_TOKENS, MAX_TOKENS)

    def encode(self, texts: Sequence[str], progress: Progress = unwatched) -> Matrix:
        chunks = []
        for start in range(0, len(texts), _CHUNK):
            progress(start / len(texts))
            chunks.append(self._model.encode(list(texts[start : start + _CHUNK])))
        return unit(np.concatenate(chunks))
