"""What an operator can set. Each field is an environment variable: `TAXOWEAVE_<FIELD>`."""

import os
from pathlib import Path

from platformdirs import user_data_path
from pydantic import Field, PositiveFloat, PositiveInt
from pydantic_settings import BaseSettings, SettingsConfigDict


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="TAXOWEAVE_", env_ignore_empty=True, frozen=True)

    data: Path = Field(default_factory=lambda: user_data_path("taxoweave"))
    cores: PositiveInt = Field(default_factory=_cores)

    similarity_url: str = "http://127.0.0.1:8001"
    embeddings_url: str = "http://127.0.0.1:8002"
    enrichment_url: str = "http://127.0.0.1:8003"
    alignment_url: str = "http://127.0.0.1:8004"
    service_patience: PositiveFloat = 600
    """Seconds that a run waits for a service that is down before it fails."""

    allowed_origins: tuple[str, ...] = ()
    max_json_bytes: PositiveInt = 64 << 20
    max_upload_bytes: PositiveInt = 16 << 30
