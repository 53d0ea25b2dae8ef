"""What an upload is answered with."""

from taxoweave_shared.contracts.base import Contract


class TaxonomySummary(Contract):
    id: str
    concepts: int
    roots: int
    edges: int
    depth: int
    labels: int
    languages: list[str]
    notes: list[str]
    """What the import repaired or left out."""


class CorpusSummary(Contract):
    id: str
    documents: int
    fields: list[str]
    text_field: str
    notes: list[str]


class MappingsSummary(Contract):
    id: str
    mappings: int
    rejected: int
    """How many of them say that a pair does not match."""
    notes: list[str]
