"""Matching a few texts against a stored taxonomy, without a run."""

from taxoweave_gateway.alignment.schemas.alignments import MatchRequest
from taxoweave_gateway.gateway import Gateway
from taxoweave_shared.contracts.alignment.ranking import Match, Vectors
from taxoweave_shared.contracts.embeddings.encoding import (
    ENCODE,
    ENCODE_TEXTS,
    NO_ENCODER,
    Encode,
    EncodeTexts,
)
from taxoweave_shared.platform.allowance import check_match


async def prepared(request: MatchRequest, gateway: Gateway) -> Match:
    """The alignment service's request, with the vectors of both sides."""
    # Before anything is encoded.
    check_match(request.texts, request.top)
    taxonomy, encoder, vectors = await gateway.unstored(request.taxonomy), request.encoder, None
    if encoder != NO_ENCODER:
        texts = await gateway.call(ENCODE_TEXTS, EncodeTexts(texts=request.texts, encoder=encoder))
        target = await gateway.jobs.call(
            ENCODE, Encode(taxonomy=taxonomy, encoder=encoder), texts.fingerprint, owner=taxonomy
        )
        vectors = Vectors(source=texts.vectors, target=target.vectors)
    return Match.taken_from(request, target=taxonomy, vectors=vectors)
