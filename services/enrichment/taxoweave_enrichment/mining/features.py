"""What tells a term from any other phrase. No feature of a label is computed from that label."""

from collections.abc import Hashable, Sequence

import numpy as np
from scipy.sparse import csr_array, diags_array
from scipy.special import logit

from taxoweave_enrichment.mining.counts import Tally
from taxoweave_enrichment.mining.phrases import Phrases, Values
from taxoweave_shared.text.tokens import words

Features = dict[str, Values]


def usage(phrases: Phrases) -> Features:
    """How the corpus sets a phrase off from the words around it."""
    counts, mentions = phrases.counts, phrases.mentions
    tally, language = counts.tally, phrases.survey.language
    function_stems = set(map(language.stem, language.stop_words))
    content = [at for at, w in enumerate(phrases.survey.context_words) if w not in function_stems]
    bound = np.maximum(_highest(counts.before[:, content]), _highest(counts.after[:, content]))
    return {
        "frequency": np.log1p(tally(Tally.CLOSED)),
        "closed left": _odds(tally(Tally.CLOSED_LEFT), mentions),
        "closed right": _odds(tally(Tally.CLOSED_RIGHT), mentions),
        "alone": _odds(tally(Tally.ALONE), mentions),
        "opening": _odds(tally(Tally.OPENING), mentions),
        "listed": _odds(tally(Tally.LISTED), mentions),
        "topical": _odds(mentions - tally(Tally.DOCUMENTS), mentions, doubt=5),
        "abbreviated": _odds(_highest(counts.bracketed), mentions, doubt=5),
        "bound to a word": bound / (mentions + 1),
        "boilerplate": np.log1p(tally(Tally.BOILERPLATE) / (mentions + 2)),
    }


def shape(phrases: Phrases) -> Features:
    """How far a phrase is built like the taxonomy's labels."""
    vocabulary, keys, own = phrases.vocabulary, phrases.keys, phrases.labels
    ending = np.array([vocabulary.ending[key[-1]] for key in keys]) - own
    beginning = np.array([vocabulary.beginning[key[0]] for key in keys]) - own
    using = [[vocabulary.using[stem] for stem in key] for key in keys]
    first, last, rarest = np.array([(each[0], each[-1], min(each)) for each in using]).T - own
    compound = (phrases.lengths > 1) & ~phrases.names

    def of_compounds(values: Values) -> Values:
        """A name is new by nature, so its words are not held against it."""
        return np.where(compound, values - values[compound].sum() / max(compound.sum(), 1), 0)

    # A single word has its head in its suffix: -ist, -ology.
    heads = [key[-1] if len(key) > 1 else ("suffix", key[0][-4:]) for key in keys]
    openers = [(key[0], len(key) > 1) for key in keys]
    written = np.array([len(words(spelling)) for spelling in phrases.survey.spellings])
    return {
        "ends labels": np.log((ending + 0.3) / (last + 1)),
        "begins labels": of_compounds(np.log((beginning + 0.3) / (first + 1))),
        "common head": of_compounds(np.log1p(ending)),
        "familiar words": of_compounds(np.log1p(rarest)),
        "same ending": _known_share(phrases, heads) * ~phrases.names,
        "same beginning": _known_share(phrases, openers) * ~phrases.names,
        "length": np.maximum(phrases.lengths, 2.0),
        "linked": (written > phrases.lengths) * 1.0,
        "plain word": phrases.plain_words * 1.0,
        "name": phrases.names * 1.0,
        "building block": np.log1p(phrases.uses),
    }


def company(phrases: Phrases, terms: Values) -> Features:
    """How far a phrase stands where terms do. `terms` says how surely each phrase is one."""
    counts = phrases.counts
    beside = counts.beside.sqrt()
    degree = beside.sum(axis=1)
    return {
        "word before": _context_odds(counts.before, terms),
        "word after": _context_odds(counts.after, terms),
        "cue": _context_odds(counts.cues, terms),
        "listed with terms": _lift(beside @ terms, degree, _mean(terms, degree), doubt=3),
    }


def _context_odds(contexts: csr_array, terms: Values) -> Values:
    """The mean over a phrase's contexts of how much each favours terms."""
    damped = contexts.sqrt().astype(np.float64)
    total = damped.sum(axis=1)
    # A phrase's say grows only with the log of its frequency, or the commonest would decide.
    say = (diags_array(np.log1p(total) / np.maximum(total, 1)) @ damped).tocoo()
    of_terms = (say.T @ terms)[say.col] - say.data * terms[say.row]
    of_all = say.sum(axis=0)[say.col] - say.data
    odds = _lift(of_terms, of_all, _mean(terms, np.log1p(total)), doubt=5)
    return np.asarray(np.bincount(say.row, odds * say.data, len(terms)) / (np.log1p(total) + 0.5))


def _known_share(phrases: Phrases, groups: Sequence[Hashable]) -> Values:
    """How many of the other phrases in each phrase's group are labels."""
    numbers: dict[Hashable, int] = {}
    group = np.array([numbers.setdefault(name, len(numbers)) for name in groups])
    weight = np.log1p(phrases.counts.tally(Tally.CLOSED))
    known = weight * phrases.examples
    return _lift(
        np.bincount(group, known)[group] - known,
        np.bincount(group, weight)[group] - weight,
        _mean(phrases.examples, weight),
        doubt=8,
    )


def _lift(part: Values, whole: Values, usual: float, doubt: float) -> Values:
    """The log of a share over the usual one, as if `doubt` usual cases had been seen as well."""
    return np.log((np.maximum(part, 0) + doubt * usual) / (whole + doubt) / usual)


def _odds(part: Values, whole: Values, doubt: float = 2) -> Values:
    usual = (part.sum() + 1) / (whole.sum() + 2)
    return np.asarray(logit((part + doubt * usual) / (whole + doubt)))


def _mean(values: Values, weights: Values) -> float:
    return float((values @ weights + 1) / (weights.sum() + 2))


def _highest(matrix: csr_array) -> Values:
    return np.asarray(matrix.max(axis=1).toarray().ravel(), dtype=np.float64)
