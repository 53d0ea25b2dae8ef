"""Alignment, by the method that the request names."""

from taxoweave_gateway.alignment.flows.fused import fused
from taxoweave_gateway.alignment.flows.weta import weta
from taxoweave_gateway.alignment.schemas.alignments import AlignmentRequest
from taxoweave_gateway.runs.flow import Flow
from taxoweave_gateway.runs.schemas import RunResult

METHODS = {"fused": fused, "weta": weta}


async def align(flow: Flow, request: AlignmentRequest) -> RunResult:
    return await METHODS[request.method](flow, request)
