"""A shard of a corpus as arrays of words and of what stands between them."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from hashlib import blake2b
from itertools import count

import numpy as np
import regex
from numpy.typing import NDArray

from taxoweave_shared.text.tokens import ABBREVIATION, Gap, gap_of, split

Indices = NDArray[np.intp]
Mask = NDArray[np.bool_]
Hashes = NDArray[np.uint64]

_ADDRESS = regex.compile(r"https?://\S+|www\.\S+|</?[A-Za-z][^<>\n]{0,200}>")
_QUOTED_WORDS = 40


@dataclass(frozen=True)
class Text:
    """Word `i` is `spellings[words[i]]`, and `separators[before[i]]` stands before it."""

    spellings: list[str]
    separators: list[str]
    words: NDArray[np.int32]
    before: NDArray[np.int32]
    starts: Indices
    """Each document's first word."""
    identities: Hashes
    """Equal for documents that are copies of each other."""
    days: NDArray[np.int32]
    """Each document's date as an ordinal, or 0."""

    def __len__(self) -> int:
        return len(self.words)

    @cached_property
    def gaps(self) -> NDArray[np.int8]:
        """The gap before each word, and one after the last."""
        kinds = np.array([gap_of(separator) for separator in self.separators], dtype=np.int8)
        gaps = np.append(kinds[self.before], np.int8(Gap.SENTENCE))
        stops = np.array([separator == ". " for separator in self.separators], dtype=bool)
        short = np.array([bool(ABBREVIATION.fullmatch(s)) for s in self.spellings], dtype=bool)
        gaps[1:-1][stops[self.before[1:]] & short[self.words[:-1]]] = Gap.SPACE
        gaps[self.starts] = Gap.SENTENCE
        return gaps

    @cached_property
    def sentence_starts(self) -> Indices:
        """Each sentence's first word, and the end of the text."""
        return np.flatnonzero(self.gaps == Gap.SENTENCE)

    @cached_property
    def sentence(self) -> NDArray[np.int32]:
        """The sentence that each word is in."""
        return np.cumsum(self.gaps[:-1] == Gap.SENTENCE, dtype=np.int32) - 1

    @cached_property
    def sentence_documents(self) -> Indices:
        return self.document(self.sentence_starts[:-1])

    def document(self, at: Indices) -> Indices:
        return np.searchsorted(self.starts, at, side="right") - 1

    def spell(self, start: int, end: int) -> str:
        """Words as they were written, with what stands between them."""
        pairs = zip(self.before[start:end].tolist(), self.words[start:end].tolist(), strict=True)
        parts = [
            part for gap, word in pairs for part in (self.separators[gap], self.spellings[word])
        ]
        return "".join(parts[1:])

    def quote(self, at: int) -> str:
        """The sentence that a word is in, cut to the words around it if it is long."""
        first, last = self.sentence_starts[self.sentence[at] :][:2]
        start = max(first, min(at - _QUOTED_WORDS // 2, last - _QUOTED_WORDS))
        end = min(last, start + _QUOTED_WORDS)
        written = self.spell(start, end)
        written += ")" * (written.rfind("(") > written.rfind(")"))
        return "… " * int(start > first) + written + " …" * int(end < last)


@dataclass(frozen=True)
class Passage:
    """The text of one document that is to be mined."""

    text: str
    identity: str = ""
    """What else tells the document from others with this text, as an ad's body does its title."""
    day: int = 0


def read(passages: Iterable[Passage]) -> Text:
    spellings: defaultdict[str, int] = defaultdict(count().__next__)
    separators: defaultdict[str, int] = defaultdict(count().__next__)
    words: list[int] = []
    before: list[int] = []
    starts, identities, days = [], [], []
    for passage in passages:
        parts = split(_ADDRESS.sub(" | ", unicodedata.normalize("NFKC", passage.text)))
        if len(parts) > 1:
            starts.append(len(words))
            identities.append(passage.identity)
            days.append(passage.day)
            words += map(spellings.__getitem__, parts[1::2])
            before += map(separators.__getitem__, parts[:-1:2])
    return Text(
        list(spellings),
        list(separators),
        np.array(words, dtype=np.int32),
        np.array(before, dtype=np.int32),
        np.array(starts, dtype=np.intp),
        hashes(identities),
        np.array(days, dtype=np.int32),
    )


def hashes(texts: Iterable[str]) -> Hashes:
    """64 bits for each text, the same in every process."""
    digests = b"".join(blake2b(text.encode(), digest_size=8).digest() for text in texts)
    return np.frombuffer(digests, dtype="<u8")


def extend(run: Hashes, word: Hashes) -> Hashes:
    """The hashes of runs of words after one more word each."""
    return (run ^ (run >> np.uint64(29))) * np.uint64(0x9E3779B97F4A7C15) + word


def positions(wanted: NDArray[np.integer], table: Hashes) -> Indices:
    """Where each hash is in a table of distinct ones, or -1."""
    found = np.full(len(wanted), -1)
    # Most are absent, which their low bits show far sooner than a search does.
    present = np.zeros(1 << 20, dtype=bool)
    present[table % len(present)] = True
    likely = np.flatnonzero(present[wanted % len(present)])
    order = np.argsort(table)
    at = order[np.searchsorted(table[order], wanted[likely]).clip(max=len(table) - 1)]
    found[likely] = np.where(table[at] == wanted[likely], at, -1)
    return found
