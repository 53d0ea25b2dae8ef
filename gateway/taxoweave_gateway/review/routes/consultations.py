from fastapi import APIRouter

from taxoweave_gateway.review.consulting.flow import answers_on
from taxoweave_gateway.review.consulting.schemas import (
    Consultation,
    ConsultationOptions,
    ConsultationPreview,
)
from taxoweave_gateway.review.workbench import CurrentReview
from taxoweave_gateway.runs.schemas import Run
from taxoweave_shared.errors import Conflict, InvalidInput
from taxoweave_shared.platform.http.operations import IdempotencyKey

router = APIRouter(prefix="/v1/runs/{id}")


@router.get("/consultation")
def preview_consultation(review: CurrentReview) -> ConsultationPreview:
    """Whether a language model can be asked, and about how many sources. Nothing is sent to it."""
    settings = review.gateway.work.settings
    model = settings.llm_model if review.source else None
    answers = list(answers_on(review, model).values()) if model else []
    return ConsultationPreview(
        model=model,
        sources=answers.count(None),
        answered=sum(each.choice is not None for each in answers if each),
        max_requests=settings.llm_max_requests,
    )


@router.post("/consultation", status_code=202)
async def start_consultation(
    options: ConsultationOptions, review: CurrentReview, idempotency_key: IdempotencyKey = None
) -> Run:
    """Have the operator's language model vote on an alignment's uncertain sources, as one step.

    Their labels and descriptions, and those of their suggestions, are sent to its endpoint.
    """
    gateway, settings = review.gateway, review.gateway.work.settings
    if not settings.llm_model:
        raise Conflict("no language model is set up: set TAXOWEAVE_LLM_URL and TAXOWEAVE_LLM_MODEL")
    if not review.source:
        raise Conflict(f"this is for an alignment, and the run's kind is {review.run.kind}")
    allowed = settings.llm_max_requests
    if (most := allowed if options.max_requests is None else options.max_requests) > allowed:
        raise InvalidInput(f"`max_requests` is above TAXOWEAVE_LLM_MAX_REQUESTS ({allowed:,})")
    request = Consultation(
        run=review.run.id, model=settings.llm_model, max_requests=most, ask_again=options.ask_again
    )
    return await gateway.runner.start("consultation", request, idempotency_key, **review.run.names)
