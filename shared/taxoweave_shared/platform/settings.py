"""What an operator can set. Each field is an environment variable: `TAXOWEAVE_<FIELD>`."""

import re
from pathlib import Path
from typing import Annotated, Literal, Self

from platformdirs import user_data_path
from pydantic import Field, PositiveFloat, PositiveInt, SecretStr, field_validator, model_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from taxoweave_shared.contracts.values import DEFAULT_ENCODER
from taxoweave_shared.errors import InvalidInput
from taxoweave_shared.numeric.threads import available_cores

ANY_ENCODER = "*"

Credential = Annotated[SecretStr, Field(min_length=24)]


def secret(value: SecretStr | None) -> str | None:
    return value.get_secret_value() if value else None


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="TAXOWEAVE_", env_ignore_empty=True, frozen=True, hide_input_in_errors=True
    )

    data: Path = Field(default_factory=lambda: user_data_path("taxoweave"))
    cores: PositiveInt = Field(default_factory=available_cores)

    log_level: Literal["DEBUG", "INFO", "WARNING", "ERROR"] = "INFO"

    database_url: SecretStr | None = None
    store_url: Annotated[str, Field(pattern="^s3://")] | None = None
    cache_bytes: PositiveInt = 20 << 30
    expiry_seconds: PositiveFloat = 24 * 3600
    """How long work that belongs to no run and to no name is kept."""

    admin_key: Credential | None = None
    service_token: Credential | None = None

    similarity_url: str = "http://127.0.0.1:8001"
    embeddings_url: str = "http://127.0.0.1:8002"
    enrichment_url: str = "http://127.0.0.1:8003"
    alignment_url: str = "http://127.0.0.1:8004"
    service_patience: PositiveFloat = 600
    """Seconds that a run waits for a service that is down before it fails."""

    encoders: tuple[str, ...] = (DEFAULT_ENCODER,)
    """The hub models and folders that a request may name, or `*` for any."""
    download_wordnet: bool = True

    llm_url: SecretStr | None = None
    """An OpenAI-compatible endpoint. Some take their key in the address."""
    llm_model: Annotated[str, Field(max_length=200)] | None = None
    llm_key: SecretStr | None = None
    llm_max_requests: PositiveInt = 1000
    llm_concurrency: Annotated[int, Field(ge=1, le=64)] = 4
    llm_timeout: PositiveFloat = 120

    allowed_origins: tuple[str, ...] = ()
    max_json_bytes: PositiveInt = 64 << 20
    max_upload_bytes: PositiveInt = 16 << 30
    max_queued: PositiveInt = 200

    @property
    def scratch(self) -> Path:
        """Where temporary folders go."""
        return self.data / "scratch"

    @field_validator("database_url")
    @classmethod
    def _is_postgres(cls, url: SecretStr | None) -> SecretStr | None:
        if url and not url.get_secret_value().startswith(("postgresql://", "postgres://")):
            raise ValueError("it must start with postgresql://; leave it unset for SQLite")
        return url

    @model_validator(mode="after")
    def _names_a_whole_model(self) -> Self:
        if bool(self.llm_url) != bool(self.llm_model):
            raise ValueError("set both TAXOWEAVE_LLM_URL and TAXOWEAVE_LLM_MODEL, or neither")
        if self.llm_url and not re.fullmatch(r"https?://[^\s/]\S*", secret(self.llm_url) or ""):
            raise ValueError("TAXOWEAVE_LLM_URL must be an http:// or https:// address")
        if not re.fullmatch(r"[!-~]*", secret(self.llm_key) or ""):
            raise ValueError("TAXOWEAVE_LLM_KEY may hold only printable ASCII, without spaces")
        return self

    def allowed_encoder(self, name: str) -> str:
        if not {name, ANY_ENCODER} & set(self.encoders):
            allowed = ", ".join(self.encoders) or "none"
            raise InvalidInput(
                f"the encoder {name!r} is not stored, and not in TAXOWEAVE_ENCODERS ({allowed})"
            )
        return name
