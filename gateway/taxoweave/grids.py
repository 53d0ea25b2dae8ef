"""A grid: one object or a list of them, in which a list of values means each in turn."""

import json
import math
import os
from collections.abc import Mapping, Sequence
from itertools import product
from typing import Any

from pydantic import ValidationError

from taxoweave.inputs import paths_of
from taxoweave_shared.contracts.embeddings.words import MOST_MODELS, ModelSettings
from taxoweave_shared.contracts.validation import describe_errors
from taxoweave_shared.errors import InvalidInput, TooLarge

Grid = str | os.PathLike[str] | Mapping[str, Any] | Sequence[Mapping[str, Any]]
"""A JSON file, or what it would hold."""


def read_grid(content: Grid | None) -> list[ModelSettings] | None:
    if content is None:
        return None
    name = "the grid"
    if isinstance(content, str | os.PathLike):
        path = (paths_of(content) or [])[0]
        try:
            name, content = path.name, json.loads(path.read_bytes())
        except ValueError as error:
            raise InvalidInput(f"{path.name}: it is not JSON: {error}") from None
    grid: list[ModelSettings] = []
    for block in content if isinstance(content, list | tuple) else [content]:
        if not isinstance(block, dict):
            raise InvalidInput(f"{name}: {block!r} is not an object of settings")
        choices = [
            value if isinstance(value, list | tuple) else [value] for value in block.values()
        ]
        if len(grid) + math.prod(map(len, choices)) > MOST_MODELS:
            raise TooLarge(f"{name}: a grid has at most {MOST_MODELS} models")
        try:
            grid += (ModelSettings(**dict(zip(block, c, strict=True))) for c in product(*choices))
        except ValidationError as error:
            raise InvalidInput(f"{name}: {describe_errors(error.errors())}") from None
    if not grid:
        raise InvalidInput(f"{name}: there are no models in it")
    return grid
