"""What an upload is answered with."""

from taxoweave_shared.contracts.base import Contract


class TaxonomySummary(Contract):
    id: str
    concepts: int
    roots: int
    edges: int
    depth: int
    labels: int
    notes: list[str]
    """What the import repaired or left out."""


class CorpusSummary(Contract):
    id: str
    documents: int
    fields: list[str]
    text_field: str
