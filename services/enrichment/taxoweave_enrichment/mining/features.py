"""What tells a term from any other phrase. No feature of a label is computed from that label."""

from collections.abc import Hashable, Sequence

import numpy as np
from scipy.sparse import csr_array, diags_array
from scipy.special import logit

from taxoweave_enrichment.mining.counts import Tally
from taxoweave_enrichment.mining.parameters import TERMHOOD
from taxoweave_enrichment.mining.phrases import Phrases, Values
from taxoweave_shared.text.tokens import words

Features = dict[str, Values]


def usage(phrases: Phrases) -> Features:
    """Return the features of how the corpus sets a phrase off from the words around it."""
    counts, mentions = phrases.counts, phrases.mentions
    tally, language = counts.tally, phrases.survey.language
    function_stems = set(map(language.stem, language.stop_words))
    content = [at for at, w in enumerate(phrases.survey.context_words) if w not in function_stems]
    bound = np.maximum(_highest(counts.before[:, content]), _highest(counts.after[:, content]))
    rare = TERMHOOD.rare_rate_pseudo_count
    return {
        "frequency": np.log1p(tally(Tally.CLOSED)),
        "closed left": _log_odds(tally(Tally.CLOSED_LEFT), mentions),
        "closed right": _log_odds(tally(Tally.CLOSED_RIGHT), mentions),
        "alone": _log_odds(tally(Tally.ALONE), mentions),
        "opening": _log_odds(tally(Tally.OPENING), mentions),
        "listed": _log_odds(tally(Tally.LISTED), mentions),
        "topical": _log_odds(mentions - tally(Tally.DOCUMENTS), mentions, rare),
        "abbreviated": _log_odds(_highest(counts.bracketed), mentions, rare),
        "bound to a word": bound / (mentions + 1),
        "boilerplate": np.log1p(tally(Tally.BOILERPLATE) / (mentions + 2)),
    }


def shape(phrases: Phrases) -> Features:
    """Return the features of how far a phrase is built like the taxonomy's labels."""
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
        "ends labels": np.log((ending + TERMHOOD.position_pseudo_count) / (last + 1)),
        "begins labels": of_compounds(
            np.log((beginning + TERMHOOD.position_pseudo_count) / (first + 1))
        ),
        "common head": of_compounds(np.log1p(ending)),
        "familiar words": of_compounds(np.log1p(rarest)),
        "same ending": _known_share(phrases, heads) * ~phrases.names,
        "same beginning": _known_share(phrases, openers) * ~phrases.names,
        "length": np.maximum(phrases.lengths, 2.0),
        "linked": (written > phrases.lengths) * 1.0,
        "plain word": phrases.plain_words * 1.0,
        "name": phrases.names * 1.0,
        "building block": np.log1p(phrases.compounds),
    }


def context(phrases: Phrases, terms: Values) -> Features:
    """Return the features of a phrase's contexts, given each phrase's soft label in `terms`."""
    counts = phrases.counts
    beside = counts.beside.sqrt()
    degree = beside.sum(axis=1)
    return {
        "word before": _context_lift(counts.before, terms),
        "word after": _context_lift(counts.after, terms),
        "cue": _context_lift(counts.cues, terms),
        "listed with terms": _log_lift(
            beside @ terms, degree, _mean(terms, degree), TERMHOOD.list_pseudo_count
        ),
    }


def _context_lift(contexts: csr_array, terms: Values) -> Values:
    """The weighted mean of the log lift of a phrase's contexts, leaving the phrase itself out."""
    damped = contexts.sqrt().astype(np.float64)
    total = damped.sum(axis=1)
    # A phrase's weight grows only with the log of its frequency, or the commonest would decide.
    mass = np.log1p(total)
    cells = (diags_array(mass / np.maximum(total, 1)) @ damped).tocoo()
    of_terms = (cells.T @ terms)[cells.col] - cells.data * terms[cells.row]
    of_all = cells.sum(axis=0)[cells.col] - cells.data
    lift = _log_lift(of_terms, of_all, _mean(terms, mass), TERMHOOD.context_pseudo_count)
    return np.asarray(np.bincount(cells.row, lift * cells.data, len(terms)) / (mass + 0.5))


def _known_share(phrases: Phrases, groups: Sequence[Hashable]) -> Values:
    """The log lift of labels among the other phrases of each phrase's group."""
    numbers: dict[Hashable, int] = {}
    group = np.array([numbers.setdefault(name, len(numbers)) for name in groups])
    weight = np.log1p(phrases.counts.tally(Tally.CLOSED))
    known = weight * phrases.positives
    return _log_lift(
        np.bincount(group, known)[group] - known,
        np.bincount(group, weight)[group] - weight,
        _mean(phrases.positives, weight),
        TERMHOOD.group_pseudo_count,
    )


def _log_lift(part: Values, whole: Values, base_rate: float, pseudo_count: float) -> Values:
    """The log of a rate over the base rate, towards which the pseudo-count shrinks it."""
    rate = (np.maximum(part, 0) + pseudo_count * base_rate) / (whole + pseudo_count)
    return np.log(rate / base_rate)


def _log_odds(
    part: Values, whole: Values, pseudo_count: float = TERMHOOD.rate_pseudo_count
) -> Values:
    """The logit of a rate, which the pseudo-count shrinks towards that of all phrases."""
    base_rate = (part.sum() + 1) / (whole.sum() + 2)
    return np.asarray(logit((part + pseudo_count * base_rate) / (whole + pseudo_count)))


def _mean(values: Values, weights: Values) -> float:
    """A weighted mean with Laplace smoothing."""
    return float((values @ weights + 1) / (weights.sum() + 2))


def _highest(matrix: csr_array) -> Values:
    return np.asarray(matrix.max(axis=1).toarray().ravel(), dtype=np.float64)
