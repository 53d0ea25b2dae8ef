"""Stored things, with their names."""

from datetime import datetime

from taxoweave_gateway.library.versions import Cause
from taxoweave_shared.contracts.base import Contract
from taxoweave_shared.contracts.embeddings.tuning import EncoderSummary
from taxoweave_shared.contracts.embeddings.words import ModelSummary
from taxoweave_shared.contracts.uploads import CorpusSummary, MappingsSummary, TaxonomySummary


class Named(Contract):
    name: str
    """What requests may give in place of its id."""
    named: bool
    """Whether the name stands for this entry. If not, requests give its `entry` or `reference`."""
    entry: str
    """The id of the line of versions that it belongs to. It outlasts a change of name."""
    version: int
    """Its number in that line, from 1."""
    current: bool
    """Whether it is the entry's latest version."""
    reference: str
    """What requests give to mean this very version of this entry."""
    change: Cause
    """What made the version."""
    author: str
    """Who made it, if that is known."""
    created_at: datetime


class StoredTaxonomy(Named, TaxonomySummary):
    pass


class StoredCorpus(Named, CorpusSummary):
    pass


class StoredModel(Named, ModelSummary):
    pass


class StoredEncoder(Named, EncoderSummary):
    pass


class StoredMappings(Named, MappingsSummary):
    pass
