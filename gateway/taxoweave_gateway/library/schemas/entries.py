"""Stored things, with their names."""

from datetime import datetime

from taxoweave_shared.contracts.base import Contract
from taxoweave_shared.contracts.embeddings.words import ModelSummary
from taxoweave_shared.contracts.uploads import CorpusSummary, MappingsSummary, TaxonomySummary


class Named(Contract):
    name: str
    """What requests may give in place of its id."""
    created_at: datetime


class StoredTaxonomy(Named, TaxonomySummary):
    pass


class StoredCorpus(Named, CorpusSummary):
    pass


class StoredModel(Named, ModelSummary):
    pass


class StoredMappings(Named, MappingsSummary):
    pass
