"""Repeated documents and boilerplate, which count once.

Boilerplate is seldom copied exactly: a name or a place differs. A sentence is therefore known by a
few of its runs of words, chosen by their hashes (MinHash), and is a repeat if one came before.
"""

import numpy as np

from taxoweave_enrichment.mining.text import Hashes, Mask, Text, extend, hashes

_RUN = 8
_PRINTS = 3


class Repeats:
    """Remembers the sentences of the shards that it is shown, in 24 bytes for each."""

    def __init__(self) -> None:
        self._seen: Hashes = np.zeros(1, dtype=np.uint64)

    def fresh(self, text: Text) -> Mask:
        """For each sentence, whether nothing like it came before."""
        prints = _fingerprints(text)
        distinct, first, which = np.unique(prints, return_index=True, return_inverse=True)
        at = np.searchsorted(self._seen, distinct)
        new = self._seen[at.clip(max=len(self._seen) - 1)] != distinct
        self._seen = np.insert(self._seen, at[new], distinct[new])
        owner = np.where(new, first // _PRINTS, -1)[which].reshape(prints.shape)
        return np.asarray((owner == np.arange(len(prints))[:, None]).all(axis=1))


def _fingerprints(text: Text) -> Hashes:
    words = hashes(spelling.lower() for spelling in text.spellings)[text.words]
    starts, ends = text.sentence_starts[:-1], text.sentence_starts[1:]
    room = ends[text.sentence] - np.arange(len(text))
    runs = words.copy()
    for offset in range(1, _RUN):
        at = np.flatnonzero(room > offset)
        runs[at] = extend(runs[at], words[at + offset])
    # A title is no boilerplate: the same one on two different documents counts twice.
    document = text.sentence_documents
    alone = np.bincount(document)[document] == 1
    salt = np.where(alone, text.identities[document], 0)[text.sentence]
    whole = room >= np.minimum(ends - starts, _RUN)[text.sentence]
    prints = []
    for _ in range(_PRINTS):
        runs = extend(runs, salt)
        prints.append(np.minimum.reduceat(np.where(whole, runs, ~np.uint64(0)), starts))
    return np.stack(prints, axis=1)
