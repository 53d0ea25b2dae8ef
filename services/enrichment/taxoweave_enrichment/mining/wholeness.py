"""The phrases that are less than one term, or more than one."""

import numpy as np
import regex

from taxoweave_enrichment.mining.counts import Tally
from taxoweave_enrichment.mining.parameters import FOLDING
from taxoweave_enrichment.mining.phrases import Phrases, Values
from taxoweave_enrichment.mining.text import Mask
from taxoweave_enrichment.mining.vocabulary import Key


def fragments(phrases: Phrases, log_odds: Values, qualified: Mask) -> Mask:
    """Return which phrases hardly occur outside one longer phrase, which is no worse a term.

    Args:
        phrases: The counted phrases.
        log_odds: Their termhood.
        qualified: Those that are another phrase with a qualifier, and so make no fragment of it.
    """
    cut = np.zeros(len(phrases), dtype=bool)
    least = FOLDING.fragment_share * phrases.mentions
    for at in np.flatnonzero(~qualified):
        key = phrases.keys[at]
        for part in (part for size in range(1, len(key)) for part in (key[:size], key[size:])):
            inner = phrases.row.get(part)
            if inner is not None and phrases.mentions[at] >= least[inner]:
                cut[inner] |= log_odds[at] > min(log_odds[inner], 0) - FOLDING.fragment_margin
    return cut


def enumerations(phrases: Phrases) -> Mask:
    """Return which phrases join two things by chance, unlike "CI/CD" or "health and safety"."""
    conjunctions = "|".join(phrases.survey.language.conjunctions)
    # A slash before an ending, as in "camarero/a", joins nothing.
    joint = regex.compile(rf"/(?!(?i:[aeo]s?|in|trice)\b)|\s(?:&|(?i:{conjunctions}))\s")
    closed, labels = phrases.counts.tally(Tally.CLOSED), phrases.vocabulary.labels.keys()

    def mentions(key: Key) -> float:
        return float(phrases.mentions[phrases.row[key]]) if key in phrases.row else 0

    loose = np.zeros(len(phrases), dtype=bool)
    for at, spelling in enumerate(phrases.survey.spellings):
        if len(parts := joint.split(spelling)) > 1:
            sides = [phrases.vocabulary.key(part) for part in parts]
            swapped = mentions(tuple(stem for side in reversed(sides) for stem in side))
            own, rarer = phrases.mentions[at], min(map(mentions, sides))
            fixed = own >= FOLDING.pair_share * rarer and swapped < FOLDING.reversed_share * own
            whole = min(map(len, sides)) > 1 or ("/" in spelling and not labels.isdisjoint(sides))
            loose[at] = whole or not fixed or closed[at] < FOLDING.pair_mentions
    return loose
