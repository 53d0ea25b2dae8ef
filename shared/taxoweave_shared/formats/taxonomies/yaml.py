"""YAML, which is read as the JSON of the same shape would be."""

import re

import yaml

from taxoweave_shared.errors import TooLarge
from taxoweave_shared.formats import limits
from taxoweave_shared.formats.files import File
from taxoweave_shared.formats.taxonomies.draft import Draft
from taxoweave_shared.formats.taxonomies.json import read_content


class _Loader(yaml.CSafeLoader):
    """Scalars stay text, so that the code 01.10 is no number and Norway's NO is not false."""

    yaml_implicit_resolvers = {}


_Loader.add_implicit_resolver(
    "tag:yaml.org,2002:null", re.compile(r"(?:~|null)?\Z"), ["~", "n", ""]
)
_Loader.add_implicit_resolver("tag:yaml.org,2002:merge", re.compile(r"<<\Z"), ["<"])


def read(file: File, draft: Draft) -> None:
    text = file.read_text()
    try:
        _check_size(file, text)
        documents = [each for each in yaml.load_all(text, _Loader) if each is not None]
    except (yaml.YAMLError, ValueError) as error:
        raise file.error(f"it is not valid YAML ({' '.join(str(error).split())})") from None
    read_content(file, documents[0] if len(documents) == 1 else documents, draft)


def _check_size(file: File, text: str) -> None:
    """Aliases may repeat a part, but neither multiply the document nor lead back into it."""
    size, sizes, open_nodes = 0, dict[str | None, int](), list[tuple[str | None, int]]()
    for event in yaml.parse(text, _Loader):
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in sizes:
                raise file.error(f"the alias {event.anchor!r} is within its anchor, or has none")
            size += sizes[event.anchor]
        elif isinstance(event, yaml.ScalarEvent):
            sizes[event.anchor] = len(event.value) + 1
            size += sizes[event.anchor]
        elif isinstance(event, yaml.CollectionStartEvent):
            sizes.pop(event.anchor, None)
            open_nodes.append((event.anchor, size))
            size += 1
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, start = open_nodes.pop()
            sizes[anchor] = size - start
        if len(open_nodes) > limits.ELEMENT_NESTING:
            raise TooLarge(f"{file.name}: it is nested more than {limits.ELEMENT_NESTING} deep")
        if size > limits.ALIAS_EXPANSION * len(text):
            raise TooLarge(
                f"{file.name}: its aliases repeat it over {limits.ALIAS_EXPANSION} times"
            )
