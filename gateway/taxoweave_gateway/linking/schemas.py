"""The request that links texts to a taxonomy."""

from taxoweave_shared.contracts.enrichment.linking import PlanLinks
from taxoweave_shared.contracts.values import (
    DEFAULT_ENCODER,
    Id,
    Top,
)


class LinkRequest(PlanLinks):
    encoder: Id = DEFAULT_ENCODER
    """With `none`, concepts are chosen by the taxonomy's links and its order of senses alone."""
    top: Top = 3
    """How many of each term's concepts to list."""
