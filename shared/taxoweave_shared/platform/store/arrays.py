"""Named arrays with a JSON header, as one safetensors artifact."""

from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeVar

import msgspec
import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file, save_file

from taxoweave_shared.platform.store.artifacts import Store

T = TypeVar("T")
_HEADER = "__header__"


def save_arrays(store: Store, kind: str, header: object, arrays: Mapping[str, NDArray[Any]]) -> str:
    # The header is a tensor because the format caps its own metadata below a large vocabulary.
    tensors = {name: np.ascontiguousarray(array) for name, array in arrays.items()}
    tensors[_HEADER] = np.frombuffer(msgspec.json.encode(header), dtype=np.uint8)
    with TemporaryDirectory() as folder:
        save_file(tensors, path := Path(folder, kind))
        return store.put(kind, path)


def load_arrays(
    store: Store, kind: str, artifact: str, header: type[T]
) -> tuple[T, dict[str, NDArray[Any]]]:
    arrays = load_file(store.path(kind, artifact))
    return msgspec.json.decode(arrays.pop(_HEADER).tobytes(), type=header), arrays
