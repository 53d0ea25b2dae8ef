"""Alignment, by the method that the request names."""

from taxoweave_gateway.flows.flow import Flow
from taxoweave_gateway.flows.fused import fused
from taxoweave_gateway.flows.weta import weta
from taxoweave_gateway.schemas.alignment import AlignmentRequest
from taxoweave_gateway.schemas.runs import RunResult

METHODS = {"fused": fused, "weta": weta}


async def align(flow: Flow, request: AlignmentRequest) -> RunResult:
    return await METHODS[request.method](flow, request)
