"""An OpenAI-compatible chat endpoint.

No failure quotes the address, a header or the server's own words, since each may hold the key.
"""

import asyncio
from http import HTTPStatus
from typing import Any

import httpx
import msgspec

from taxoweave_gateway.review.consulting.prompts import Question
from taxoweave_shared.platform.addresses import is_loopback
from taxoweave_shared.platform.settings import Settings, secret

_MOST_TOKENS, _MOST_BYTES = 200, 1 << 20
_PASSING = HTTPStatus.REQUEST_TIMEOUT, HTTPStatus.CONFLICT, HTTPStatus.TOO_MANY_REQUESTS
_OF_THE_BODY = (
    HTTPStatus.BAD_REQUEST,
    HTTPStatus.REQUEST_ENTITY_TOO_LARGE,
    HTTPStatus.UNPROCESSABLE_ENTITY,
)


class Fault(Exception):
    """A request that failed, and may succeed if it is sent again."""

    def __init__(self, cause: str, retry_after: float | None = None) -> None:
        super().__init__(cause)
        self.retry_after = retry_after


class Declined(Exception):
    """The server will not take this question, which may be too long for its model."""


class Refused(Exception):
    """The server will take no question: the address, the model's name or the key is wrong."""


class _Message(msgspec.Struct):
    content: str | None = None


class _Choice(msgspec.Struct):
    message: _Message
    finish_reason: str | None = None


class _Completion(msgspec.Struct):
    choices: list[_Choice]


class Endpoint:
    def __init__(self, settings: Settings) -> None:
        base = httpx.URL(secret(settings.llm_url) or "")
        path = base.path.rstrip("/").removesuffix("/chat/completions")
        self._url = base.copy_with(path=f"{path}/chat/completions")
        self._settings, self._key = settings, secret(settings.llm_key)
        self._is_plain = False
        """Not every server takes a schema, a temperature or a limit on tokens."""
        self._has_taken_options = False
        self.http = httpx.AsyncClient(
            headers={"authorization": f"Bearer {self._key}"} if self._key else {},
            timeout=None,
            trust_env=not is_loopback(base.host),
        )

    async def reply(self, question: Question) -> str:
        """Send one request, and return the model's text."""
        is_plain = self._is_plain
        body: dict[str, Any] = {"model": self._settings.llm_model, "messages": question.messages}
        if not is_plain:
            form = {"name": "review", "strict": True, "schema": question.schema}
            body["response_format"] = {"type": "json_schema", "json_schema": form}
            body |= {"temperature": 0, "max_tokens": _MOST_TOKENS}
        try:
            choice = await self._complete(body)
        except Declined as refusal:
            if is_plain or self._has_taken_options:
                raise
            self._is_plain = True
            raise Fault(str(refusal), retry_after=0) from None
        text = choice.message.content or ""
        if not (text or is_plain) and choice.finish_reason == "length":
            self._is_plain = True
            raise Fault("its model used up its tokens on thinking", retry_after=0)
        self._has_taken_options |= not is_plain
        return text.replace(self._key, "…") if self._key else text

    async def _complete(self, body: dict[str, Any]) -> _Choice:
        content = bytearray()
        try:
            async with (
                asyncio.timeout(self._settings.llm_timeout),
                self.http.stream("POST", self._url, json=body) as response,
            ):
                _check(response)
                async for chunk in response.aiter_bytes():
                    content += chunk
                    if len(content) > _MOST_BYTES:
                        raise Fault("its answer was too long")
            return msgspec.json.decode(content, type=_Completion).choices[0]
        except TimeoutError:
            raise Fault(f"it gave no answer in {self._settings.llm_timeout:g} s") from None
        except httpx.HTTPError as error:
            raise Fault(f"it could not be reached ({type(error).__name__})") from None
        except (msgspec.DecodeError, UnicodeError, IndexError):
            raise Fault("its answer was no chat completion") from None


def _check(response: httpx.Response) -> None:
    cause = f"it answered with status {response.status_code}"
    if response.is_server_error or response.status_code in _PASSING:
        pause = response.headers.get("retry-after", "")
        raise Fault(cause, float(pause) if pause.isdecimal() else None)
    if response.status_code in _OF_THE_BODY:
        raise Declined(cause)
    if not response.is_success:
        raise Refused(f"{cause}: check TAXOWEAVE_LLM_URL, _MODEL and _KEY")
