"""From counted phrases to candidate terms, best first."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import numpy as np
from scipy.special import expit, log_expit

from taxoweave_enrichment.mining.counts import Tally
from taxoweave_enrichment.mining.phrases import Phrases, Values
from taxoweave_enrichment.mining.termhood import termhood
from taxoweave_enrichment.mining.text import Indices, Mask
from taxoweave_enrichment.mining.variants import Qualifiers, acronyms, equivalents
from taxoweave_enrichment.mining.vocabulary import aliases, all_aliases
from taxoweave_enrichment.mining.wholeness import enumerations, fragments

_SUPPORT = 0.8
_LEAST_ODDS = -5


@dataclass(frozen=True)
class Candidate:
    forms: list[int]
    """The phrases that say the same, the one to show first."""
    qualified: list[int]
    odds: float
    """The log-odds that it is a term, by how it is built and used."""
    support: float
    """The log of how much the corpus uses it as one."""


def merit(odds: Values, support: Values) -> Values:
    """The log of a term's worth: how surely it is one, and how much it is needed."""
    return np.asarray(log_expit(odds) + _SUPPORT * support)


def candidates(phrases: Phrases, exclude: Iterable[str], most: int) -> list[Candidate]:
    every = np.arange(len(phrases))
    odds = termhood(phrases)
    long_forms = acronyms(phrases)
    same = equivalents(phrases, odds, long_forms)
    np.maximum.at(odds, same, odds.copy())  # A term is as likely as its likeliest form.
    qualifiers = Qualifiers(phrases, odds)
    # What has an acronym of its own is a term in its own right.
    named = np.isin(every, list(long_forms.values()))
    cores = {at: core for at, core in qualifiers.cores().items() if not named[at]}
    term = _unqualified(same, cores)

    broken = fragments(phrases, odds, np.isin(every, list(cores))) | enumerations(phrases)
    broken |= [len(key) == 1 and key[0] in qualifiers for key in phrases.keys]
    # What is always followed by another word is cut off, and "m/w/d" in a title is no word at all.
    broken |= np.bincount(term, phrases.counts.tally(Tally.CLOSED_RIGHT), len(term)) == 0
    if not phrases.is_prose:
        broken |= [len(key) > 1 and max(map(len, key)) == 1 for key in phrases.keys]
    taken = phrases.known | _excluded(phrases, exclude, same)
    wanted = np.flatnonzero((term == every) & (named | ~broken) & ~taken & (odds > _LEAST_ODDS))
    support = _support(phrases, odds, term, long_forms)

    forms: defaultdict[int, list[int]] = defaultdict(list)
    qualified: defaultdict[int, list[int]] = defaultdict(list)
    for at in np.argsort(-phrases.mentions, kind="stable").tolist():
        if at != term[at]:
            (forms if same[at] == term[at] else qualified)[term[at]].append(at)
    best = wanted[np.argsort(-merit(odds, support)[wanted], kind="stable")[:most]]
    return [
        Candidate([at, *forms[at]], qualified[at], float(odds[at]), float(support[at]))
        for at in best.tolist()
    ]


def _unqualified(same: Indices, cores: Mapping[int, int]) -> Indices:
    """For each phrase, the term that is left when all qualifiers are gone."""
    term = same.copy()
    for at in range(len(term)):
        seen = set()
        while term[at] in cores and term[at] not in seen:
            seen.add(term[at])
            term[at] = same[cores[term[at]]]
    return term


def _excluded(phrases: Phrases, exclude: Iterable[str], same: Indices) -> Mask:
    unwanted = all_aliases(map(phrases.vocabulary.key, exclude))
    return np.isin(same, same[[not unwanted.isdisjoint(aliases(key)) for key in phrases.keys]])


def _support(
    phrases: Phrases, odds: Values, term: Indices, long_forms: Mapping[int, int]
) -> Values:
    counts, tally = phrases.counts, phrases.counts.tally
    uses = tally(Tally.CLOSED)
    if phrases.is_prose:
        # Any stock phrase is frequent in prose. A term gets listed with other terms, or defined.
        sure = np.maximum(phrases.examples, expit(odds) ** 2 * ~phrases.plain_words)
        telling = counts.beside @ sure + 0.02 * uses
        for short, long in long_forms.items():
            telling[long] += 0.3 * counts.bracketed[long, short]
        uses = np.minimum(uses, telling)
    support = np.log1p(np.bincount(term, uses, len(term)))
    # The commoner a plain word is in prose, or among the words of labels, the less it says.
    if phrases.is_prose:
        support = np.where(phrases.plain_words, np.minimum(support, 1.5), support)
    support -= np.log1p(phrases.uses)
    # Boilerplate that is reworded enough to escape notice still has the phrases of the rest.
    support -= 2 * np.log(np.clip(tally(Tally.BOILERPLATE) / phrases.mentions, 1, 10))
    # What is nearly always followed by another word only modifies it: "real-time".
    ends = (tally(Tally.CLOSED_RIGHT) + 1) / (phrases.mentions + 1)
    return np.asarray(support + 3 * np.log(np.minimum(ends / 0.3, 1)))
