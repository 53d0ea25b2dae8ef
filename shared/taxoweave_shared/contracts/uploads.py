"""What an upload is answered with."""

from taxoweave_shared.contracts.base import Contract
from taxoweave_shared.formats.plans import Plan


class TaxonomySummary(Contract):
    id: str
    concepts: int
    """How many concepts it has."""
    roots: int
    """How many of them have no parent."""
    edges: int
    """How many links from a concept to a parent it has."""
    depth: int
    """How many levels it has."""
    labels: int
    """How many labels it has, preferred and alternative."""
    languages: list[str]
    """The languages of its labels."""
    notes: list[str]
    plans: list[Plan] = []
    """How each of its tables was read."""
    sample_paths: list[str] = []
    """The labels from a root down to a concept, for a few concepts from all over it."""


class CorpusSummary(Contract):
    id: str
    documents: int
    """How many documents it has."""
    fields: list[str]
    """The names of the documents' fields."""
    text_field: str
    """The field that is read by default."""
    notes: list[str]


class MappingsSummary(Contract):
    id: str
    mappings: int
    """How many mappings the set has."""
    rejected: int
    """How many of them say that a pair does not match."""
    notes: list[str]
    plans: list[Plan] = []
    """How each of its tables was read."""
