"""What the services accept and answer. Importing a module adds its operations to their service."""

from taxoweave_shared.contracts import (
    alignment,
    embeddings,
    encoding,
    enrichment,
    linking,
    maps,
    mining,
    ranking,
    selection,
    senses,
    similarity,
    vec2best,
)

__all__ = [
    "alignment",
    "embeddings",
    "encoding",
    "enrichment",
    "linking",
    "maps",
    "mining",
    "ranking",
    "selection",
    "senses",
    "similarity",
    "vec2best",
]
