"""The forward pass of `encoder/graph.py` in PyTorch, for its gradients.

A batch's texts lie end to end in one matrix, with no padding. Only attention takes them apart, into
groups of one length.
"""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from taxoweave_embeddings.encoder.tuned import Arrays
from taxoweave_embeddings.encoder.weights import TOKENS, WORDS, position_embeddings

_LAYERS = "encoder.layer."


class Network:
    """A BERT or XLM-R model that learns its `layers`, and its `words` for the given `tokens`."""

    def __init__(
        self, weights: Arrays, config: Mapping[str, Any], pooling: str, tokens: Iterable[int]
    ) -> None:
        self._config, self._pooling, self._tokens = config, pooling, torch.tensor(sorted(tokens))
        self._positions = torch.from_numpy(position_embeddings(weights, config))
        self.words = _tensor(weights[WORDS][self._tokens.numpy()]).requires_grad_()
        self._weights = {
            name: _tensor(array)
            for name, array in sorted(weights.items())
            if name.startswith((_LAYERS, "embeddings.LayerNorm"))
        }
        self.layers = {
            name: tensor.requires_grad_()
            for name, tensor in self._weights.items()
            if name.startswith(_LAYERS)
        }
        # Twice as fast where the processor has it, and far slower where it must be emulated.
        is_native = torch.cpu.get_capabilities().get("avx512_bf16")
        self._precision = torch.bfloat16 if is_native else torch.float32

    def __call__(self, texts: Sequence[Sequence[int]]) -> Tensor:
        """A unit vector for each text's tokens."""
        lengths, order = torch.tensor([len(text) for text in texts]).sort(stable=True)
        groups = [len(list(group)) for _, group in groupby(lengths.tolist())]
        sizes = [int(part.sum()) for part in lengths.split(groups)]
        tokens = torch.tensor([token for at in order.tolist() for token in texts[at]])
        starts = lengths.cumsum(0) - lengths
        places = torch.arange(len(tokens)) - starts.repeat_interleave(lengths)
        words = functional.embedding(torch.searchsorted(self._tokens, tokens), self.words)
        states = self._normalise("embeddings.LayerNorm", words + self._positions[places])
        layers = self._config["num_hidden_layers"]
        for layer in range(layers):
            name, is_first_only = (
                f"{_LAYERS}{layer}",
                self._pooling == "cls" and layer == layers - 1,
            )
            wanted = states[starts] if is_first_only else states
            parts = (
                self._linear(f"{name}.attention.self.query", wanted).split(
                    groups if is_first_only else sizes
                ),
                self._linear(f"{name}.attention.self.key", states).split(sizes),
                self._linear(f"{name}.attention.self.value", states).split(sizes),
            )
            attended = torch.cat(list(map(self._attend, groups, *parts)))
            states = self._residual(f"{name}.attention.output", attended, wanted)
            inner = functional.gelu(self._linear(f"{name}.intermediate.dense", states))
            states = self._residual(f"{name}.output", inner, states)
        if self._pooling == "mean":
            states = torch.stack([text.mean(0) for text in states.split(lengths.tolist())])
        return functional.normalize(states[order.argsort()])

    def changes(self) -> Arrays:
        """What was learnt, at a precision that is still finer than the 8 bits it runs in."""
        learnt = self.layers | {WORDS: self.words}
        halves = {name: tensor.detach().half().numpy() for name, tensor in learnt.items()}
        return halves | {TOKENS: self._tokens.numpy()}

    def _attend(self, texts: int, *query_key_value: Tensor) -> Tensor:
        heads, width = self._config["num_attention_heads"], self._config["hidden_size"]
        split = (
            part.float().view(texts, -1, heads, width // heads).transpose(1, 2)
            for part in query_key_value
        )
        return functional.scaled_dot_product_attention(*split).transpose(1, 2).reshape(-1, width)

    def _residual(self, name: str, values: Tensor, skipped: Tensor) -> Tensor:
        return self._normalise(f"{name}.LayerNorm", skipped + self._linear(f"{name}.dense", values))

    def _normalise(self, name: str, values: Tensor) -> Tensor:
        weight, bias = self._weights[f"{name}.weight"], self._weights[f"{name}.bias"]
        epsilon = self._config["layer_norm_eps"]
        return functional.layer_norm(values, weight.shape, weight, bias, epsilon)

    def _linear(self, name: str, values: Tensor) -> Tensor:
        parts = values, self._weights[f"{name}.weight"], self._weights[f"{name}.bias"]
        return functional.linear(*(part.to(self._precision) for part in parts))


def _tensor(array: Any) -> Tensor:
    return torch.from_numpy(array.astype(np.float32))
