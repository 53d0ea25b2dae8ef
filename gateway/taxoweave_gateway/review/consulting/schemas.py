"""The requests that have a language model review a run."""

from typing import Annotated

from pydantic import Field

from taxoweave_shared.contracts.base import Contract, example


class ConsultationOptions(Contract):
    model_config = example(max_requests=100)
    max_requests: Annotated[int, Field(ge=0)] | None = None
    """The most requests to send, retries included. By default, as many as the operator allows."""
    ask_again: bool = False
    """Also ask about the sources whose earlier answers could not be used."""


class Consultation(Contract):
    """As a run stores it. The endpoint and its key stay in the settings."""

    run: str
    model: str
    max_requests: int
    ask_again: bool


class ConsultationPreview(Contract):
    model: str | None
    """The language model that the operator has named. Null if there is none."""
    sources: int
    """How many uncertain sources it has yet to be asked about."""
    answered: int
    """How many more it has answered already, whose votes would be cast without a request."""
    max_requests: int
    """The most requests that the operator allows one consultation."""
