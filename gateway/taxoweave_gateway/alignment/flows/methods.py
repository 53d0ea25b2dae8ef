"""Alignment, by the method that the request names."""

from taxoweave_gateway.alignment.flows.fused import fused
from taxoweave_gateway.alignment.flows.weta import weta
from taxoweave_gateway.alignment.schemas.alignments import AnyAlignment
from taxoweave_gateway.runs.flow import Flow
from taxoweave_gateway.runs.schemas import RunResult


async def align(flow: Flow, request: AnyAlignment) -> RunResult:
    return await (fused(flow, request) if request.method == "fused" else weta(flow, request))
