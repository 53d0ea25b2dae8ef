"""Matching a few texts against a stored taxonomy, without a run."""

import asyncio
from collections.abc import Callable, Mapping
from uuid import uuid4

from taxoweave_gateway.flows.flow import Flow
from taxoweave_gateway.schemas.alignment import MatchRequest
from taxoweave_shared.contracts.encoding import (
    ENCODE,
    ENCODE_TEXTS,
    NO_ENCODER,
    Encode,
    Encoded,
    EncodeTexts,
)
from taxoweave_shared.contracts.ranking import MATCH, Match, Matches, Vectors
from taxoweave_shared.errors import NotFound
from taxoweave_shared.http.client import ServiceClient

_REMEMBERED = 256


class Matcher:
    def __init__(
        self, new_flow: Callable[[str], Flow], services: Mapping[str, ServiceClient]
    ) -> None:
        self._new_flow = new_flow
        self._embeddings, self._alignment = services[ENCODE.service], services[MATCH.service]
        self._encodings: dict[tuple[str, str], asyncio.Task[Encoded]] = {}

    async def match(self, taxonomy: str, request: MatchRequest) -> Matches:
        try:
            return await self._match(taxonomy, request)
        except NotFound:
            # The vectors have been deleted since they were remembered.
            self._encodings.pop((taxonomy, request.encoder), None)
            return await self._match(taxonomy, request)

    async def _match(self, taxonomy: str, request: MatchRequest) -> Matches:
        vectors = None
        if request.encoder != NO_ENCODER:
            target = await self._encoded(taxonomy, request.encoder)
            texts = await self._embeddings.call(
                ENCODE_TEXTS, EncodeTexts(texts=request.texts, encoder=request.encoder)
            )
            vectors = Vectors(source=texts.vectors, target=target.vectors)
        task = request.model_dump(include={"texts", "level", "top"})
        return await self._alignment.call(MATCH, Match(target=taxonomy, vectors=vectors, **task))

    async def _encoded(self, taxonomy: str, encoder: str) -> Encoded:
        """Callers share one job, which goes on when they stop waiting."""
        key = taxonomy, encoder
        if key not in self._encodings:
            if len(self._encodings) >= _REMEMBERED:
                del self._encodings[next(iter(self._encodings))]
            job = self._new_flow(str(uuid4())).call(
                ENCODE, Encode(taxonomy=taxonomy, encoder=encoder)
            )
            self._encodings[key] = asyncio.create_task(job)
        try:
            return await asyncio.shield(self._encodings[key])
        except Exception:
            self._encodings.pop(key, None)
            raise
