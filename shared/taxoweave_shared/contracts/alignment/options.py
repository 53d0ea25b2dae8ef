"""Each alignment method's options, declared here once.

The service's requests and the gateway's inherit them, and the command line is made from them.
"""

from typing import Literal

from taxoweave_shared.contracts.base import Contract
from taxoweave_shared.contracts.values import DEFAULT_SEED, Level, MappingsRef, Seed, Top

Classifier = Literal["network", "forest", "svm", "knn", "cross-validated"]


class CandidateOptions(Contract):
    level: Level | None = None
    """Offer only this level of the target, each concept standing for its subtree, or `leaves`."""
    top: Top = 5
    """How many suggestions each source gets."""


class AlignmentOptions(CandidateOptions):
    source_level: Level | None = None
    """Map only this level of the source, or its `leaves`."""


class FusedOptions(AlignmentOptions):
    known: MappingsRef = []
    """Accepted and rejected mappings, which are honoured and learnt from."""


class WetaOptions(AlignmentOptions):
    known: MappingsRef = []
    """Accepted mappings, which join the classifier's training data."""
    classifier: Classifier = "network"
    """The classifier that makes one of WETA's two lists."""
    seed: Seed = DEFAULT_SEED
    """The same input and seed give the same output."""
