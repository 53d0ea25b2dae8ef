"""Repeated documents and boilerplate, which count once.

Boilerplate is seldom copied exactly: a name or a place differs. Sentences are therefore compared by
MinHash (Broder, 1997) over their shingles, which are runs of words.
"""

import numpy as np

from taxoweave_enrichment.mining.parameters import COUNTING
from taxoweave_enrichment.mining.text import Hashes, Mask, Text, extend, hashes


class Repeats:
    """Remembers the sentences of the shards that it is shown, in 24 bytes for each."""

    def __init__(self) -> None:
        self._seen: Hashes = np.zeros(1, dtype=np.uint64)

    def fresh(self, text: Text) -> Mask:
        """Return, for each sentence of a shard, whether nothing like it came before."""
        minhashes = _minhashes(text)
        distinct, first, which = np.unique(minhashes, return_index=True, return_inverse=True)
        at = np.searchsorted(self._seen, distinct)
        new = self._seen[at.clip(max=len(self._seen) - 1)] != distinct
        self._seen = np.insert(self._seen, at[new], distinct[new])
        owner = np.where(new, first // COUNTING.minhashes, -1)[which].reshape(minhashes.shape)
        return np.asarray((owner == np.arange(len(minhashes))[:, None]).all(axis=1))


def _minhashes(text: Text) -> Hashes:
    """A row for each sentence: the least hash of its shingles, under each hash function."""
    words = hashes(spelling.lower() for spelling in text.spellings)[text.words]
    starts, ends = text.sentence_starts[:-1], text.sentence_starts[1:]
    room = ends[text.sentence] - np.arange(len(text))
    shingles = words.copy()
    for offset in range(1, COUNTING.shingle_words):
        at = np.flatnonzero(room > offset)
        shingles[at] = extend(shingles[at], words[at + offset])
    # A title is no boilerplate: the same one on two different documents counts twice.
    document = text.sentence_documents
    alone = np.bincount(document)[document] == 1
    salt = np.where(alone, text.identities[document], 0)[text.sentence]
    whole = room >= np.minimum(ends - starts, COUNTING.shingle_words)[text.sentence]
    minhashes = []
    for _ in range(COUNTING.minhashes):
        shingles = extend(shingles, salt)
        minhashes.append(np.minimum.reduceat(np.where(whole, shingles, ~np.uint64(0)), starts))
    return np.stack(minhashes, axis=1)
