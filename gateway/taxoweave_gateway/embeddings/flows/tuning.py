"""Fine-tune the sentence encoder on a taxonomy, and keep it in the library."""

from taxoweave_gateway.embeddings.schemas.tuning import TuningRequest
from taxoweave_gateway.runs.flow import Flow
from taxoweave_gateway.runs.schemas import RunResult
from taxoweave_shared.contracts.embeddings.tuning import TUNE, Tune


async def tune(flow: Flow, request: TuningRequest) -> RunResult:
    flow.begin("Tuning the encoder", 1)
    encoder = await flow.call(TUNE, Tune.taken_from(request))
    await flow.name("encoder", request.name or flow.run, encoder)
    return RunResult(encoder=encoder.id, notes=encoder.notes)
