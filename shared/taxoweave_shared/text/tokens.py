"""Text to words, the same way for labels and corpora."""

import unicodedata

import regex

# The leading dot and the trailing signs keep .NET, C, C++ and C# apart.
WORD = regex.compile(r"(?:(?<![\p{L}\p{N}.])\.(?=\p{L}))?[\p{L}\p{N}\p{M}]+(?:[+#]++(?![\p{L}]))?")
_SENTENCE_END = regex.compile(r"(?<=[.!?])\s+|[\n\r•·]+")


def words(text: str) -> list[str]:
    """The words of a text in lower case, without punctuation."""
    return WORD.findall(unicodedata.normalize("NFKC", text).lower())


def sentences(text: str) -> list[str]:
    return [sentence for part in _SENTENCE_END.split(text) if (sentence := part.strip())]


def phrase(text: str) -> str:
    """A label as one token of a model's vocabulary: `Data Analyst` is `data_analyst`."""
    return "_".join(words(text))


def fold(label: str) -> str:
    """The form in which a word is looked up among labels: no case, `_` as a space."""
    return " ".join(unicodedata.normalize("NFC", label).replace("_", " ").lower().split())
