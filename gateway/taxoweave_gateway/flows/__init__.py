"""Each kind of run, as a sequence of calls to the services."""

from collections.abc import Callable, Coroutine
from typing import Any

from taxoweave_gateway.flows.alignment import align
from taxoweave_gateway.flows.enrichment import enrich
from taxoweave_gateway.flows.flow import Flow
from taxoweave_gateway.flows.placement import place
from taxoweave_gateway.flows.senses import represent
from taxoweave_gateway.flows.training import train
from taxoweave_gateway.flows.vec2best import evaluate
from taxoweave_gateway.schemas.alignment import AlignmentRequest
from taxoweave_gateway.schemas.enrichment import EnrichmentRequest, PlacementRequest
from taxoweave_gateway.schemas.runs import RunResult
from taxoweave_gateway.schemas.senses import RepresentationRequest
from taxoweave_gateway.schemas.training import TrainingRequest
from taxoweave_gateway.schemas.vec2best import EvaluationRequest
from taxoweave_shared.contracts.base import Contract

FLOWS: dict[str, tuple[type[Contract], Callable[[Flow, Any], Coroutine[Any, Any, RunResult]]]] = {
    "alignment": (AlignmentRequest, align),
    "enrichment": (EnrichmentRequest, enrich),
    "evaluation": (EvaluationRequest, evaluate),
    "placement": (PlacementRequest, place),
    "representation": (RepresentationRequest, represent),
    "training": (TrainingRequest, train),
}
