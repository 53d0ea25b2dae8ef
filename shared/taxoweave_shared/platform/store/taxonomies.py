"""Taxonomies as artifacts."""

from functools import lru_cache

from msgspec import Struct

from taxoweave_shared.model.taxonomy import Concept, Morphology, Taxonomy
from taxoweave_shared.platform.store.artifacts import Store


class _Stored(Struct):
    concepts: tuple[Concept, ...]
    morphology: Morphology


def save_taxonomy(store: Store, taxonomy: Taxonomy) -> str:
    return store.put_json("taxonomy", _Stored(taxonomy.concepts, taxonomy.morphology))


@lru_cache(maxsize=4)
def load_taxonomy(store: Store, artifact: str) -> Taxonomy:
    stored = store.get_json("taxonomy", artifact, _Stored)
    return Taxonomy(stored.concepts, stored.morphology)
