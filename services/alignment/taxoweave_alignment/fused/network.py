"""A linear model with one small hidden layer beside it, and its training, in plain numpy."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from taxoweave_alignment.fused.kernels import Array

Gradient = Callable[[Array, Array], Array]
"""From outputs and their truth to the loss's slope in each output."""


@dataclass(frozen=True)
class Network:
    features: Sequence[str]
    centre: Array
    spread: Array
    direct: Array
    inner: Array
    outer: Array

    def inputs(self, features: Mapping[str, Array]) -> Array:
        """The features that this network reads, standardised, along a new last axis."""
        return _standardised(stack(features, self.features), self.centre, self.spread)

    def __call__(self, inputs: Array) -> Array:
        return _forward(inputs, self.direct, self.inner, self.outer)[0]

    def slopes(self, inputs: Array) -> Array:
        """How the first output answers to each feature, at these inputs."""
        active = _forward(inputs, self.direct, self.inner, self.outer)[1] > 0
        slopes: Array = self.direct[:, 0] + (active * self.outer[:, 0]) @ self.inner.T
        return slopes[..., :-1]


def stack(features: Mapping[str, Array], names: Sequence[str]) -> Array:
    return np.moveaxis(np.array([features[name] for name in names], dtype=np.float32), 0, -1)


def fit(
    features: Mapping[str, Array],
    truth: Array,
    weights: Array,
    gradient: Gradient,
    *,
    outputs: int = 1,
    hidden: int = 32,
    decay: float = 1e-3,
    steps: int = 500,
    batch: int = 96,
    seed: int = 0,
) -> Network:
    """Train by Adam on examples that lie along the first axis, drawn by their weights."""
    random = np.random.default_rng(seed)
    table = stack(features, list(features))
    flat = table.reshape(-1, len(features))
    centre, spread = flat.mean(axis=0), flat.std(axis=0) + np.float32(0.03)
    inputs = _standardised(table, centre, spread)
    width = inputs.shape[-1]
    shapes = (width, outputs), (width, hidden), (hidden, outputs)
    layers = [random.normal(0, 0.05, shape).astype(np.float32) for shape in shapes]
    means, squares = ([np.zeros_like(layer) for layer in layers] for _ in range(2))
    for step, drawn in enumerate(
        random.choice(len(truth), (steps, batch), p=weights / weights.sum()), 1
    ):
        given = inputs[drawn]
        output, active = _forward(given, *layers)
        error = (gradient(output, truth[drawn]) / batch).astype(np.float32).reshape(-1, outputs)
        given, active = given.reshape(len(error), -1), active.reshape(len(error), hidden)
        slopes = (
            given.T @ error,
            given.T @ (np.dot(error, layers[2].T) * (active > 0)),
            active.T @ error,
        )
        rate = 0.02 * min(step / 20, 1 - step / steps)
        for layer, slope, mean, square in zip(layers, slopes, means, squares, strict=True):
            slope += decay * layer
            mean += 0.1 * (slope - mean)
            square += 0.01 * (slope**2 - square)
            layer -= rate * mean / (np.sqrt(square / (1 - 0.99**step)) + 1e-8)
    return Network(list(features), centre, spread, *layers)


def any_right(scores: Array, right: Array) -> Array:
    """The slope of -log P(a right one is chosen), for a list of candidates or of classes."""
    listed = scores.reshape(right.shape)
    return (softmax(listed) - softmax(np.where(right, listed, -np.inf))).reshape(scores.shape)


def each_right(scores: Array, right: Array) -> Array:
    """The slope of the logistic loss."""
    slope: Array = sigmoid(scores) - right[..., None]
    return slope


def softmax(scores: Array) -> Array:
    powers: Array = np.exp(scores - scores.max(axis=-1, keepdims=True))
    powers /= powers.sum(axis=-1, keepdims=True)
    return powers


def sigmoid(scores: Array) -> Array:
    chances: Array = (1 + np.tanh(scores / 2)) / 2
    return chances


def _standardised(table: Array, centre: Array, spread: Array) -> Array:
    """With a last column of ones, whose weights are the biases."""
    inputs = np.ones((*table.shape[:-1], table.shape[-1] + 1), np.float32)
    np.divide(table - centre, spread, out=inputs[..., :-1])
    return inputs


def _forward(inputs: Array, direct: Array, inner: Array, outer: Array) -> tuple[Array, Array]:
    flat = inputs.reshape(-1, inputs.shape[-1])
    active = np.maximum(flat @ inner, 0)
    output = flat @ direct + active @ outer
    rows = inputs.shape[:-1]
    return output.reshape(*rows, outer.shape[1]), active.reshape(*rows, len(outer))
