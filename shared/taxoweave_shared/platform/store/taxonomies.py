"""Taxonomies as artifacts."""

from functools import lru_cache

from msgspec import Struct

from taxoweave_shared.model.scheme import Scheme
from taxoweave_shared.model.taxonomy import Concept, Morphology, Taxonomy
from taxoweave_shared.platform.store.artifacts import Store


class _Stored(Struct, omit_defaults=True):
    concepts: tuple[Concept, ...]
    morphology: Morphology
    scheme: Scheme | None = None


def save_taxonomy(store: Store, taxonomy: Taxonomy) -> str:
    scheme = None if taxonomy.scheme == Scheme() else taxonomy.scheme
    return store.put_json("taxonomy", _Stored(taxonomy.concepts, taxonomy.morphology, scheme))


@lru_cache(maxsize=4)
def load_taxonomy(store: Store, artifact: str) -> Taxonomy:
    stored = store.get_json("taxonomy", artifact, _Stored)
    return Taxonomy(stored.concepts, stored.morphology, stored.scheme)
