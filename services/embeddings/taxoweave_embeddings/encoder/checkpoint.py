"""A sentence-transformers model's files, from a folder or from the Hugging Face hub."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from taxoweave_shared.errors import Unavailable

MAX_TOKENS = 64
"""A description opens with what matters, and time grows with every token."""
# Never a pickle, and never code.
_FILES = ["*.json", "*.txt", "*.model", "*.safetensors"]
_BASIC_MODULES = {"Transformer", "Pooling", "Normalize"}


@dataclass(frozen=True)
class Checkpoint:
    folder: Path

    @staticmethod
    def fetch(name: str) -> "Checkpoint":
        """The model in a folder or on the hub. Once downloaded, it needs no network."""
        if Path(name).is_dir():
            return Checkpoint(Path(name))
        from huggingface_hub import snapshot_download

        failure = "it has no weights as safetensors"
        for local in (True, False):
            try:
                folder = snapshot_download(name, allow_patterns=_FILES, local_files_only=local)
            except Exception as error:  # The hub's client raises those of its HTTP library too.
                failure = (str(error).splitlines() or [type(error).__name__])[0]
                continue
            if any(Path(folder).glob("*.safetensors")):
                return Checkpoint(Path(folder))
        raise Unavailable(
            f"the encoder {name!r} cannot be had ({failure}); `--encoder none` works without one"
        )

    def read(self, name: str) -> Any:
        path = self.folder / name
        return json.loads(path.read_bytes()) if path.is_file() else {}

    @property
    def pooling(self) -> str | None:
        """`cls` or `mean` for a plain BERT or XLM-R model, and None for any other."""
        config = self.read("config.json")
        modules = {module["type"].rpartition(".")[2] for module in self.read("modules.json")}
        if (
            config.get("model_type") not in ("bert", "xlm-roberta")
            or config.get("hidden_act") != "gelu"
            or config.get("position_embedding_type", "absolute") != "absolute"
            or not modules <= _BASIC_MODULES
            or not all((self.folder / f).is_file() for f in ("tokenizer.json", "model.safetensors"))
        ):
            return None
        pooling = self.read("1_Pooling/config.json")
        modes = [key for key, on in pooling.items() if key.startswith("pooling_mode_") and on]
        names = {"pooling_mode_cls_token": "cls", "pooling_mode_mean_tokens": "mean"}
        return names.get(modes[0]) if len(modes) == 1 else None
