"""The similarity service's requests, with a corpus in place of its counted mentions."""

from taxoweave_shared.contracts import similarity
from taxoweave_shared.contracts.values import Id


class Informed(similarity.Measuring):
    corpus: Id | None = None
    """A stored corpus, which gives `resnik`, `lin` and `jcn` their IC. The first request with it
    waits while it is read."""
    field: str | None = None
    """The documents' field to read. By default, the corpus's text field."""


class PairsRequest(Informed, similarity.ScorePairs):
    pass


class MatrixRequest(Informed, similarity.ScoreMatrix):
    pass


class NearestRequest(Informed, similarity.FindNearest):
    pass


class ExplanationRequest(Informed, similarity.Explain):
    pass
