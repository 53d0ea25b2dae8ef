"""XML documents. Nothing is fetched, and no entity grows large."""

import re
from collections.abc import Iterator
from itertools import accumulate
from xml.etree.ElementTree import Element, ParseError, fromstring

from taxoweave_shared.errors import TooLarge
from taxoweave_shared.formats import limits
from taxoweave_shared.formats.files import File

LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"
TAGS = re.compile(r"(?P<close></|/>)|(?P<open><\w)")
_STEPS = {"open": 1, "close": -1, None: 0}
_DECLARATION = re.compile(r"\A\s*<\?xml[^>]*>")
_ENTITY = re.compile(r"""<!ENTITY\s*(?:%\s*)?([^\s"'>]*)\s*(?:"([^"]*)"|'([^']*)')?""")
_REFERENCE = re.compile(r"&([^\s&;]+);")


def root_of(file: File) -> Element:
    """Return a document's root element."""
    text = safe_xml(file, file.read_text())
    check_nesting(file, text, TAGS, limits.ELEMENT_NESTING)
    try:
        return fromstring(text)
    except ParseError as error:
        raise file.error(f"it is not well-formed XML ({error})") from None


def local(name: str) -> str:
    """Return a tag or an attribute's name without its namespace."""
    return name.rpartition("}")[2]


def texts(element: Element, name: str) -> Iterator[tuple[str, str]]:
    """Yield the text and the language of each child of this name, in whichever namespace."""
    for child in element.iterfind(f"{{*}}{name}"):
        yield "".join(child.itertext()), child.get(LANGUAGE, "").lower()


def check_nesting(file: File, text: str, brackets: re.Pattern[str], most: int) -> None:
    """Past some depth a parser overflows its stack, or takes quadratic time."""
    steps = (_STEPS[found.lastgroup] for found in brackets.finditer(text))
    if max(accumulate(steps), default=0) > most:
        raise TooLarge(f"{file.name}: it is nested more than {most:,} deep")


def safe_xml(file: File, text: str) -> str:
    """Ontologies use entities to shorten IRIs. Any other use is refused."""
    sizes: dict[str, int] = {}
    for entity in _ENTITY.finditer(text):
        name, value = entity[1], entity[2] if entity[3] is None else entity[3]
        if value is None:
            raise file.error(f"the XML entity {name!r} points outside the file")
        inner = (sizes.get(other, limits.ENTITY_CHARACTERS) for other in _references(value))
        sizes[name] = max(sizes.get(name, 0), len(value) + sum(inner))
        if sizes[name] > limits.ENTITY_CHARACTERS:
            raise file.error(
                f"the XML entity {name!r} expands past {limits.ENTITY_CHARACTERS} characters"
            )
    # The text is decoded already, whatever its declaration says.
    return _DECLARATION.sub("", text, count=1).lstrip(" ")


def _references(value: str) -> list[str]:
    return [name for name in _REFERENCE.findall(value) if not re.fullmatch(r"amp|#\w+", name)]
