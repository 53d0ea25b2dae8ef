"""Every error leaves as an RFC 9457 problem document."""

import errno
from collections.abc import Mapping
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from sqlalchemy.exc import OperationalError
from starlette.exceptions import HTTPException

from taxoweave_shared.contracts.jobs import Problem
from taxoweave_shared.errors import TaxoweaveError

MEDIA_TYPE = "application/problem+json"


def problem(status: int, detail: str, headers: Mapping[str, str] | None = None) -> Response:
    # A detail may quote the user's text, which may hold what UTF-8 cannot.
    document = Problem.of(status, detail.encode(errors="replace").decode()[:10_000])
    return Response(document.model_dump_json(), status, headers, MEDIA_TYPE)


def database_failed(error: OperationalError) -> Response:
    cause = str(error.orig).partition("\n")[0]
    return problem(503, f"the database failed: {cause}")


def documented() -> dict[int | str, dict[str, Any]]:
    """The error responses of every route, for OpenAPI."""
    content = {MEDIA_TYPE: {"schema": Problem.model_json_schema()}}
    causes = {
        400: "The body cannot be parsed.",
        401: "The key is missing, unknown or revoked.",
        403: "The user's role, the host or the origin is not allowed.",
        404: "Something that the request names does not exist.",
        409: "What the request names is not in a state that allows it.",
        413: "The input is past a limit.",
        422: "The input is invalid.",
        429: "Too much work is queued.",
        503: "A service, the database, the store or a model cannot be reached.",
    }
    return {status: {"description": cause, "content": content} for status, cause in causes.items()}


def describe_errors(errors: Any) -> str:
    """pydantic's findings as one sentence."""
    found = (
        f"{'.'.join(str(part) for part in error['loc'] if _is_field(part))}: {error['msg']}"
        for error in _most_specific(errors)[:5]
    )
    return "; ".join(finding.removeprefix(": ") for finding in found)


def handle_errors(app: FastAPI) -> None:
    async def handle(request: Request, error: Exception) -> Response:
        match error:
            case TaxoweaveError():
                return problem(error.status, str(error))
            case RequestValidationError():
                return problem(422, describe_errors(error.errors()))
            case OperationalError():
                return database_failed(error)
            case OSError(errno=errno.ENOSPC):
                return problem(503, "the server's disk is full")
            case HTTPException():
                return problem(error.status_code, error.detail, error.headers)
        return problem(500, "the server failed; its log has the cause")

    for kind in (
        TaxoweaveError,
        RequestValidationError,
        OperationalError,
        HTTPException,
        Exception,
    ):
        app.add_exception_handler(kind, handle)


def _is_field(part: object) -> bool:
    """A location also names the branch of a union, as in `list[InlineConcept]`."""
    return part not in ("body", "query", "constrained-str") and "[" not in str(part)


def _most_specific(errors: Any) -> list[Any]:
    """Drop "should be a string" where the value was meant for a union's other branch."""

    def is_other_branch(error: Any) -> bool:
        return error["type"].endswith("_type") and not all(map(_is_field, error["loc"][-1:]))

    return [error for error in errors if not is_other_branch(error)] or list(errors)
