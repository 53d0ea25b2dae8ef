"""The records of a JSON document, one at a time, so that a long list is never held whole."""

from collections.abc import Iterator
from types import SimpleNamespace
from typing import Any

import ijson

from taxoweave_shared.errors import TooLarge
from taxoweave_shared.formats import limits
from taxoweave_shared.formats.files import File

Event = tuple[int, str, Any]
"""How many lists and objects are open around it, its kind and its value."""


def items(file: File) -> Iterator[object]:
    """Yield the items of a list, or of the one list that an object such as {"data": [...]} holds.

    Any other document is a single item. Numbers keep their spelling, as decimals.
    """
    key, depth = None, 1
    if not file.read_text(1 << 12).lstrip().startswith("["):
        keys = set(_keys_of_lists(file))
        key, depth = (keys.pop(), 2) if len(keys) == 1 else (None, 0)
    builder, current = ijson.ObjectBuilder(), None
    for level, kind, value in _events(file):
        if depth == 2 and level == 1 and kind == "map_key":
            current = value
        elif level >= depth and current == key:
            builder.event(kind, value)
            if level == depth and not kind.startswith("start"):
                yield builder.value
                builder = ijson.ObjectBuilder()


def _keys_of_lists(file: File) -> Iterator[str]:
    key, previous = "", ""
    for level, kind, value in _events(file):
        if level == 1 and kind == "map_key":
            key = value
        elif level == 2 and (previous, kind) == ("start_array", "start_map"):
            yield key
        previous = kind


def _events(file: File) -> Iterator[Event]:
    level = 0
    with file.text() as text:
        encoded = SimpleNamespace(read=lambda size: text.read(size).encode())
        try:
            for kind, value in ijson.basic_parse(encoded):
                level -= kind in ("end_map", "end_array")
                yield level, kind, value
                level += kind in ("start_map", "start_array")
                if level > limits.NESTING:
                    raise TooLarge(f"{file.name}: it is nested more than {limits.NESTING:,} deep")
        except ijson.JSONError as error:
            raise file.error(f"it is not valid JSON ({str(error).splitlines()[0]})") from None
