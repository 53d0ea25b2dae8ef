"""Vectors from the sentence encoder."""

from taxoweave_embeddings.encoder.models import Encoder, encode_texts, load_encoder
from taxoweave_shared.contracts.encoding import Encode, Encoded, EncodedTexts, EncodeTexts
from taxoweave_shared.jobs.work import Work
from taxoweave_shared.store.vectors import save_vectors
from taxoweave_shared.texts import texts_to_encode


def encode(request: Encode, work: Work) -> Encoded:
    texts = texts_to_encode(work.taxonomy(request.taxonomy))
    table = encode_texts(_allowed(request.encoder, work), texts, work.progress)
    return Encoded(vectors=save_vectors(work.store, table), texts=len(texts))


def encode_few(request: EncodeTexts, work: Work) -> EncodedTexts:
    table = encode_texts(_allowed(request.encoder, work), request.texts)
    return EncodedTexts(vectors=dict(zip(table.texts, table.matrix.tolist(), strict=True)))


def _allowed(name: str, work: Work) -> Encoder:
    return load_encoder(work.settings.allowed_encoder(name))
