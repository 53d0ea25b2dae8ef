"""What a taxonomy's files say beside its concepts."""

import zlib

from msgspec import Struct


class Statements(Struct, frozen=True):
    """An RDF document as it was read. It stays packed, since only an export looks into it."""

    syntax: str
    """The syntax's usual file extension, such as `ttl`."""
    packed: bytes

    @staticmethod
    def of(syntax: str, text: str) -> "Statements":
        return Statements(syntax, zlib.compress(text.encode(), level=1))

    @property
    def text(self) -> str:
        return zlib.decompress(self.packed).decode()


class Scheme(Struct, frozen=True, omit_defaults=True):
    iri: str = ""
    """The concept scheme that a new concept joins."""
    title: str = ""
    prefixes: dict[str, str] = {}
    """The namespace of each prefix, by which an id such as `GO:0008150` stands for an IRI."""
    statements: tuple[Statements, ...] = ()
    """All that was said in RDF, about the concepts and about anything else."""
