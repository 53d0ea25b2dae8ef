"""Auditing a taxonomy, and building one from terms."""

from taxoweave_gateway.enrichment.schemas import AuditRequest, BuildRequest
from taxoweave_gateway.runs.flow import Flow
from taxoweave_gateway.runs.schemas import RunResult
from taxoweave_shared.contracts.embeddings.encoding import ENCODE, NO_ENCODER, Encode
from taxoweave_shared.contracts.enrichment.structure import (
    AUDIT,
    BUILD,
    COUNT_PATTERNS,
    Audit,
    Build,
    CountPatterns,
)
from taxoweave_shared.contracts.values import TaxonomyRef


class StartedAudit(AuditRequest):
    dismissed: list[str] = []
    """The keys of the findings that earlier reviews had settled when the run began."""


class StartedBuild(BuildRequest):
    called: str
    """What the result is called in the library, if no `name` was asked for."""


async def audit(flow: Flow, request: StartedAudit) -> RunResult:
    vectors = await _encoded(flow, request.taxonomy, request.encoder, until=0.8)
    flow.begin("Auditing", 1)
    found = await flow.call(AUDIT, Audit.taken_from(request, vectors=vectors))
    return RunResult(findings=found.findings, notes=found.notes)


async def build(flow: Flow, request: StartedBuild) -> RunResult:
    terms, patterns = str(request.terms), []
    vectors = await _encoded(flow, terms, request.encoder, until=0.5)
    if request.corpus:
        flow.begin("Reading the corpus", 0.8)
        shards = await flow.shards(request.corpus)
        counting = (CountPatterns.taken_from(request, shard=shard) for shard in shards)
        patterns = [each.patterns for each in await flow.map(COUNT_PATTERNS, counting)]
    flow.begin("Choosing parents", 1)
    built = await flow.call(BUILD, Build.taken_from(request, vectors=vectors, patterns=patterns))
    name, is_asked = request.name or request.called, bool(request.name)
    stored = await flow.name("taxonomy", name, built.taxonomy, take_over=is_asked)
    made = {"taxonomy": built.taxonomy.id, "reference": stored.reference}
    return RunResult(findings=built.findings, notes=built.notes, **made)


async def _encoded(flow: Flow, taxonomy: TaxonomyRef, encoder: str, until: float) -> str | None:
    if encoder == NO_ENCODER:
        return None
    flow.begin("Encoding", until)
    return (await flow.call(ENCODE, Encode(taxonomy=taxonomy, encoder=encoder))).vectors
