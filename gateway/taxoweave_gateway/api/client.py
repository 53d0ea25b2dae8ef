"""Calling Taxoweave's apps over HTTP, in another process or in this one."""

import asyncio
import contextvars
from typing import Any
from urllib.parse import quote

import httpx
from starlette.responses import Response
from starlette.types import ASGIApp

from taxoweave_shared.contracts.base import Operation, Request, Result
from taxoweave_shared.contracts.jobs import PROBLEM_TYPE, Job, Problem
from taxoweave_shared.errors import TaxoweaveError, Unavailable
from taxoweave_shared.platform.addresses import is_loopback
from taxoweave_shared.platform.jobs.workers import Json
from taxoweave_shared.platform.logs import REQUEST_ID_HEADER, request_id


class Unreachable(Unavailable):
    """No answer came, or only a proxy's."""


class _InProcess(httpx.ASGITransport):
    async def handle_async_request(self, request: httpx.Request) -> httpx.Response:
        # A fresh context, or DBOS would take the request for a part of the caller's workflow.
        context = contextvars.Context()
        context.run(request_id.set, request_id.get())
        return await asyncio.create_task(super().handle_async_request(request), context=context)


class Client:
    """Answers are successful; a problem document is raised as the error that it stands for."""

    def __init__(
        self, name: str, target: str | ASGIApp, key: str | None = None, direct: bool = False
    ) -> None:
        """The environment's proxy is used, except for loopback and where the call is `direct`."""
        self.name = name
        if isinstance(target, str):
            headers = {"authorization": f"Bearer {key}"} if key else {}
            timeout = httpx.Timeout(3600, connect=10)
            direct = direct or is_loopback(httpx.URL(target).host)
            # Unlike `trust_env=False`, a transport of our own keeps SSL_CERT_FILE.
            transport = httpx.AsyncHTTPTransport() if direct else None
            self._http = httpx.AsyncClient(
                base_url=target, timeout=timeout, headers=headers, transport=transport
            )
        else:
            self._http = httpx.AsyncClient(
                base_url="http://localhost", transport=_InProcess(target)
            )

    async def request(self, method: str, path: str, **options: Any) -> httpx.Response:
        headers = {REQUEST_ID_HEADER: request_id.get(), **options.pop("headers", {})}
        try:
            response = await self._http.request(method, path, headers=headers, **options)
        except httpx.TransportError as error:
            cause = str(error) or type(error).__name__
            raise Unreachable(f"{self.name} at {self._http.base_url} is down: {cause}") from error
        if response.is_success:
            return response
        if response.headers.get("content-type") == PROBLEM_TYPE:
            raise Problem.model_validate_json(response.content).to_error()
        failure = Unreachable if response.status_code in (502, 503, 504) else TaxoweaveError
        raise failure(f"{self.name} answered {path} with status {response.status_code}")

    async def aclose(self) -> None:
        await self._http.aclose()


class ServiceClient(Client):
    def __init__(self, service: str, target: str | ASGIApp, token: str | None = None) -> None:
        super().__init__(f"the {service} service", target, token, direct=True)
        self._jobs = f"/v1/{service}/jobs"
        self.is_remote = isinstance(target, str)

    async def upload(self, path: str, files: Any) -> httpx.Response:
        """For the catalog to name. The service does not keep it, or it could not be deleted."""
        return await self.request("POST", path, files=files, params={"keep": False})

    async def tidy(self) -> None:
        """Have the service drop its copies of what was deleted."""
        await self.request("POST", "/v1/housekeeping", timeout=10)

    async def call(self, operation: Operation[Request, Result], request: Request) -> Result:
        return operation.result.model_validate_json(await self._post(operation, request, {}))

    async def answer(self, operation: Operation[Request, Result], request: Request) -> Response:
        """The service's answer as it is. Parsing a large one would hold up all other requests."""
        return Response(await self._post(operation, request, {}), media_type="application/json")

    async def submit(
        self, operation: Operation[Request, Result], request: Request, key: str | None
    ) -> Job[Json]:
        headers = {b"idempotency-key": key.encode()} if key else {}
        return Job[Json].model_validate_json(await self._post(operation, request, headers))

    async def job(self, job: str, wait: float = 0) -> Job[Json]:
        answer = await self.request("GET", self._path(job), params={"wait": wait})
        return Job[Json].model_validate_json(answer.content)

    async def cancel(self, job: str) -> Job[Json]:
        answer = await self.request("POST", f"{self._path(job)}/cancel")
        return Job[Json].model_validate_json(answer.content)

    def _path(self, job: str) -> str:
        return f"{self._jobs}/{quote(job, safe='').replace('.', '%2E')}"

    async def _post(
        self, operation: Operation[Request, Result], request: Request, headers: dict[bytes, bytes]
    ) -> bytes:
        headers = headers | {b"content-type": b"application/json"}
        body = request.model_dump_json()
        return (await self.request("POST", operation.path, content=body, headers=headers)).content
