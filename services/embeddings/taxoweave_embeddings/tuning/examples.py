"""What the encoder learns from: batches of pairs of texts that stand for the same concept."""

import math
from bisect import bisect
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, count, islice
from random import Random
from typing import NamedTuple

import numpy as np
import regex
from numpy.typing import NDArray

from taxoweave_embeddings.tuning.parameters import DEFAULT_PARAMETERS
from taxoweave_shared.errors import InvalidInput
from taxoweave_shared.model.glosses import wording
from taxoweave_shared.model.taxonomy import Taxonomy

# By Unicode's word boundaries, which Chinese has too.
_WORD = regex.compile(r"(?w)\b\w")


class Batch(NamedTuple):
    labels: list[str]
    partners: list[str]
    """For each label, another text of its concept."""
    targets: NDArray[np.float32]
    """How much each label should be drawn to each partner. A row adds up to 1."""


class _Example(NamedTuple):
    concept: int
    known: Sequence[str] = ()
    """The labels of a source that is mapped to it. Without them it is paired with itself."""


class Examples:
    """A taxonomy's current concepts, and for some of them the labels of each `known` source."""

    def __init__(self, taxonomy: Taxonomy, known: Mapping[int, Sequence[Sequence[str]]]) -> None:
        self._taxonomy, self._known = taxonomy, known
        self._texts = {at: wording(taxonomy[at]) for at in taxonomy.at_level(None)}
        self.concepts = len(self._texts)
        self._size = self.concepts + sum(map(len, known.values()))
        if self.concepts < 2:
            raise InvalidInput("tuning tells concepts apart, so it needs at least two")
        if not (known or any(len(t.labels) > 1 or t.descriptions for t in self._texts.values())):
            raise InvalidInput(
                "there is nothing to learn from: no concept has a second label or a description,"
                " and there are no `known` mappings"
            )

    def steps(self, epochs: int | None) -> int:
        """The number of batches that these epochs take, or the default number."""
        steps = (epochs or DEFAULT_PARAMETERS.epochs) * self._size / self._pairs
        return math.ceil(steps if epochs else min(steps, DEFAULT_PARAMETERS.most_steps))

    def batches(self, steps: int, seed: int) -> Iterator[Batch]:
        random = Random(seed)
        examples = chain.from_iterable(self._epoch(random) for _ in count())
        for _ in range(steps):
            batch = list(islice(examples, self._pairs))
            labels, partners = zip(*(self._pair(each, random) for each in batch), strict=True)
            yield Batch([*labels], [*partners], self._targets([each.concept for each in batch]))

    @property
    def _pairs(self) -> int:
        return min(self._size, DEFAULT_PARAMETERS.pairs)

    def _epoch(self, random: Random) -> Iterator[_Example]:
        """Short runs of a depth-first walk, so that a batch has negatives both near and far."""
        walk = [
            _Example(at, labels)
            for at in _depth_first(self._taxonomy, random)
            if at in self._texts
            for labels in ((), *self._known.get(at, ()))
        ]
        length = DEFAULT_PARAMETERS.neighbours
        runs = [walk[at : at + length] for at in range(0, len(walk), length)]
        return chain.from_iterable(random.sample(runs, len(runs)))

    def _pair(self, example: _Example, random: Random) -> tuple[str, str]:
        texts = self._texts[example.concept]
        label, *others = random.sample([*texts.labels], min(2, len(texts.labels)))
        if example.known:
            label, others = random.choice(example.known), [label]
        if texts.descriptions and (
            not others or random.random() < DEFAULT_PARAMETERS.passage_share
        ):
            return label, _passage(" ".join(texts.descriptions), random)
        return label, (*others, label)[0]

    def _targets(self, concepts: list[int]) -> NDArray[np.float32]:
        """Relatives get a share, or telling siblings apart would scatter their family."""
        families = [{at, *self._taxonomy.parents[at]} for at in concepts]
        same = np.equal.outer(concepts, concepts)
        related = np.array([[not one.isdisjoint(other) for other in families] for one in families])
        related &= ~same
        shares = related / related.sum(axis=1, keepdims=True).clip(min=1)
        targets = same + DEFAULT_PARAMETERS.relatives_weight * shares
        return np.asarray(targets / targets.sum(axis=1, keepdims=True), np.float32)


def _depth_first(taxonomy: Taxonomy, random: Random) -> Iterator[int]:
    stack, seen = random.sample(taxonomy.roots, len(taxonomy.roots)), set()
    while stack:
        yield (at := stack.pop())
        children = [child for child in taxonomy.children[at] if child not in seen]
        seen.update(children)
        stack += random.sample(children, len(children))


def _passage(text: str, random: Random) -> str:
    """A few words from anywhere in a text. Short passages are quick, and in time cover it all."""
    length = DEFAULT_PARAMETERS.passage_characters
    starts = [word.start() for word in _WORD.finditer(text)]
    start = random.choice(starts[: bisect(starts, len(text) - length) + 1] or [0])
    end = next((at for at in starts if at >= start + length), len(text))
    return text[start:end].strip()
