"""The counted phrases of a corpus, seen against a taxonomy."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from taxoweave_enrichment.mining.counts import Counts, Tally
from taxoweave_enrichment.mining.parameters import COUNTING, TERMHOOD
from taxoweave_enrichment.mining.survey import Survey
from taxoweave_enrichment.mining.text import Mask
from taxoweave_enrichment.mining.vocabulary import Key, Vocabulary, aliases, all_aliases

Values = NDArray[np.float64]


@dataclass(frozen=True)
class Phrases:
    """Each array has one value for each phrase of the survey."""

    survey: Survey
    counts: Counts
    vocabulary: Vocabulary

    def __len__(self) -> int:
        return len(self.survey.phrases)

    @cached_property
    def keys(self) -> list[Key]:
        return [self.vocabulary.key(spelling) for spelling in self.survey.spellings]

    @cached_property
    def row(self) -> dict[Key, int]:
        """The commonest phrase with each key."""
        return {self.keys[at]: int(at) for at in np.argsort(self.mentions, kind="stable")}

    @cached_property
    def mentions(self) -> Values:
        return self.counts.tally(Tally.MENTIONS)

    @cached_property
    def lengths(self) -> NDArray[np.intp]:
        return np.array([len(key) for key in self.keys])

    @cached_property
    def labels(self) -> Mask:
        """The phrases that are labels of the taxonomy."""
        return np.array([key in self.vocabulary.labels for key in self.keys])

    @cached_property
    def known(self) -> Mask:
        """The labels, also in another word order."""
        taken = all_aliases(self.vocabulary.labels)
        return np.array([not taken.isdisjoint(aliases(key)) for key in self.keys])

    @cached_property
    def is_prose(self) -> bool:
        """Whether the corpus is running text rather than titles."""
        return self.survey.document_length > COUNTING.prose_words

    @cached_property
    def names(self) -> Mask:
        """The phrases that keep a capital within a sentence."""
        tally = self.counts.tally
        least = COUNTING.name_share * (tally(Tally.IN_PROSE) + 1)
        return (tally(Tally.CAPITALISED) > least) & self.is_prose

    @cached_property
    def plain_words(self) -> Mask:
        return np.asarray((self.lengths == 1) & ~self.names)

    @cached_property
    def compounds(self) -> Values:
        """For a plain word, the number of longer labels that are built from it."""
        using = np.array([self.vocabulary.using[key[0]] for key in self.keys], dtype=float)
        return np.where(self.plain_words, using - self.labels, 0)

    @cached_property
    def positives(self) -> Values:
        """Each phrase's weight as a positive training example, which is 0 unless it is a label.

        A label such as "support" or "craft" mostly occurs by chance, in some other sense.
        """
        weight = (TERMHOOD.prose_word_weight if self.is_prose else 1) / (1 + self.compounds)
        return np.where(self.plain_words, weight, 1) * self.labels
