"""A grid file: one object or a list of them, in which a list of values means each in turn."""

import json
import math
from itertools import product
from pathlib import Path

from pydantic import ValidationError

from taxoweave_shared.contracts.embeddings.words import MOST_MODELS, ModelSettings
from taxoweave_shared.contracts.validation import describe_errors
from taxoweave_shared.errors import InvalidInput, TooLarge


def read_grid(path: Path) -> list[ModelSettings]:
    try:
        content = json.loads(path.read_bytes())
    except ValueError as error:
        raise InvalidInput(f"{path.name}: it is not JSON: {error}") from None
    grid: list[ModelSettings] = []
    for block in content if isinstance(content, list) else [content]:
        if not isinstance(block, dict):
            raise InvalidInput(f"{path.name}: {block!r} is not an object of settings")
        choices = [value if isinstance(value, list) else [value] for value in block.values()]
        if len(grid) + math.prod(map(len, choices)) > MOST_MODELS:
            raise TooLarge(f"{path.name}: a grid has at most {MOST_MODELS} models")
        try:
            grid += (ModelSettings(**dict(zip(block, c, strict=True))) for c in product(*choices))
        except ValidationError as error:
            raise InvalidInput(f"{path.name}: {describe_errors(error.errors())}") from None
    if not grid:
        raise InvalidInput(f"{path.name}: there are no models in it")
    return grid
