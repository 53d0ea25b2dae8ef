"""A task's two sides as the ranker sees them. Vectors are kept on disk between runs."""

import json
from functools import cache

from platformdirs import user_cache_path

from benchmarks.ranker.tasks import Task, taxonomy
from taxoweave_alignment.fused.candidates import Index
from taxoweave_alignment.fused.profiles import Profile
from taxoweave_embeddings.encoder.models import encode_texts, load_encoder
from taxoweave_shared.contracts.embeddings.encoding import ENCODE
from taxoweave_shared.contracts.values import DEFAULT_ENCODER
from taxoweave_shared.model.glosses import texts_to_encode
from taxoweave_shared.numeric.vectors import VectorTable
from taxoweave_shared.platform.store.artifacts import Store
from taxoweave_shared.platform.store.records import name_of
from taxoweave_shared.platform.store.vectors import load_vectors, save_vectors

_STORE = Store(user_cache_path("taxoweave-benchmarks"))


def encoded(texts: list[str]) -> VectorTable:
    key = f"recipe/{name_of([DEFAULT_ENCODER, ENCODE.version, texts])}"
    if not _STORE.objects.exists(key):
        vectors = save_vectors(_STORE, encode_texts(load_encoder(DEFAULT_ENCODER), texts))
        _STORE.objects.put(key, json.dumps(vectors).encode())
    return load_vectors(_STORE, json.loads(b"".join(_STORE.objects.read(key))))


@cache
def _vectors(name: str) -> VectorTable:
    return encoded(texts_to_encode(taxonomy(name)))


def sides(task: Task, with_encoder: bool) -> tuple[Profile, Index]:
    ours, theirs = (_vectors(name) if with_encoder else None for name in task.files)
    target = Profile(task.target, theirs, task.level)
    return Profile(task.source, ours, against=target, unrelated=task.unrelated), Index(target)
