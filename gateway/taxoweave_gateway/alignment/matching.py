"""Matching a few texts against a stored taxonomy, without a run."""

from taxoweave_gateway.alignment.schemas.alignments import MatchRequest
from taxoweave_gateway.gateway import Gateway
from taxoweave_shared.contracts.alignment.ranking import MATCH, Match, Matches, Vectors
from taxoweave_shared.contracts.embeddings.encoding import (
    ENCODE,
    ENCODE_TEXTS,
    NO_ENCODER,
    Encode,
    EncodeTexts,
)


async def match(request: MatchRequest, gateway: Gateway) -> Matches:
    taxonomy, encoder, vectors = await gateway.unstored(request.taxonomy), request.encoder, None
    if encoder != NO_ENCODER:
        texts = await gateway.call(ENCODE_TEXTS, EncodeTexts(texts=request.texts, encoder=encoder))
        target = await gateway.jobs.call(
            ENCODE, Encode(taxonomy=taxonomy, encoder=encoder), texts.fingerprint
        )
        vectors = Vectors(source=texts.vectors, target=target.vectors)
    return await gateway.call(MATCH, Match.taken_from(request, target=taxonomy, vectors=vectors))
