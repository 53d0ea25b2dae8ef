"""The first step of building: the evidence that one term is a kind of another."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np
from scipy.sparse import csr_array

from taxoweave_enrichment.building.parameters import DEFAULT_PARAMETERS
from taxoweave_enrichment.building.patterns import Counts
from taxoweave_enrichment.structure.models import Choices, Features, Values
from taxoweave_enrichment.structure.spaces import Rows, Spaces, dots
from taxoweave_shared.model.labels import Matcher
from taxoweave_shared.text.tokens import words

Signs = dict[tuple[int, int], float]
"""A strength for each pair of a term and a possible parent."""
HEAD, WITHIN, GENUS = "heads the term", "in the term", "opens the definition"
MENTION, PATTERNS = "in the definition", "patterns"
_ROOT = 6  # The letters that derived words are taken to share.
HEAD_FIRST = frozenset({"es", "fr", "it", "pt", "ro"})
"""The languages that say "ingeniero civil" for "civil engineer"."""


class Evidence:
    """The possible parents of each term: those that it names, its neighbours, and general terms."""

    def __init__(self, spaces: Spaces, patterns: Counts) -> None:
        self.spaces, self._count = spaces, len(spaces.taxonomy)
        self._matcher = Matcher(spaces.taxonomy, spaces.language)
        self.signs: dict[str, Signs] = defaultdict(dict)
        for at in range(self._count):
            for name, parent, strength in (*self._in_label(at), *self._in_definition(at)):
                self.signs[name].setdefault((at, parent), strength)
        self.signs[PATTERNS] = dict(patterns)
        self._generality = self._generalities()
        self.term, self.parent = self._pairs()
        self._keys = self.term * self._count + self.parent
        found = self._named() | self._likeness() | self._wording()
        for name, values in self._generality.items():
            found[name] = values[self.parent]
            found[f"{name}, more than the term"] = np.tanh(values[self.parent] - values[self.term])
        self.choices = Choices(self.term, self.parent, found)

    def in_context(self, chances: Values) -> Choices:
        """Return the choices with what a first round's `chances` say of the whole hierarchy."""
        term, parent, count = self.term, self.parent, self._count
        links = csr_array((chances, (term, parent)), (count, count))
        cosines, near = self.spaces.neighbours
        votes = np.maximum(cosines, 0) ** 3 * (near != np.arange(count)[:, None])
        votes /= votes.sum(axis=1, keepdims=True) + 0.05
        rows = np.repeat(np.arange(count), near.shape[1])
        voters = csr_array((votes.ravel(), (rows, near.ravel())), (count, count))
        likely = csr_array(links.multiply(links > 0.03))
        children = np.bincount(parent, chances, count)

        own = self.choices.features
        named = csr_array((np.sign(own[HEAD] + own[MENTION]), (term, parent)), (count, count))
        named.eliminate_zeros()
        above = likely + likely @ likely

        def read(matrix: csr_array, rows: Rows = term, columns: Rows = parent) -> Values:
            return np.asarray(matrix[rows, columns])

        found = {
            "the neighbours' parent": np.sqrt(read(voters @ likely)),
            "its other children": np.log(children[parent] - chances + 0.3),
            "has more children than the term": np.tanh(
                np.log1p(children[parent]) - np.log1p(children[term])
            ),
            "a child of the term": read(links, parent, term),
            "the parent's parent": read(likely @ likely),
            # A definition often names a distant ancestor, and the parent then lies below that.
            "above a named term": read(named @ above).clip(max=1),
            "below a named term": named[term].multiply(above[parent]).sum(axis=1).clip(max=1),
            "a sibling": likely[term].multiply(likely[parent]).sum(axis=1),
        }
        found["named, and above a named term"] = found["above a named term"] * read(named)
        found["named, and below a named term"] = found["below a named term"] * read(named)
        return Choices(term, parent, own | found)

    def _in_label(self, at: int) -> Iterator[tuple[str, int, float]]:
        label, language = self.spaces.taxonomy[at].label, self.spaces.language
        matches = sorted(self._matcher.find(label, nested=True), key=lambda m: m.start - m.end)
        is_first = True
        for start, end, concepts in matches:
            before, after = words(label[:start]), words(label[end:])
            if not (before or after):
                continue
            if language.code in HEAD_FIRST:
                heads = not before
            else:
                # "Pollution" heads "water pollution" and "pollution of water", and "water" neither.
                links = language.links
                heads = not set(before) & set(links) and (not after or after[0] in links)
            for parent in concepts[: DEFAULT_PARAMETERS.most_senses]:
                yield HEAD if heads else WITHIN, parent, 1
                if heads and is_first:
                    yield "the longest head", parent, 1
            is_first &= not heads
        # Compounds, such as "biochemistry" and "Hochschule".
        last, lexicon = label.lower().rpartition(" ")[2], self.spaces.taxonomy.lexicon
        for cut in range(max(2, len(last) - 30), len(last) - 3):
            if owners := lexicon.get(last[cut:]):
                yield "ends the term's last word", owners[0], 1
                break

    def _in_definition(self, at: int) -> Iterator[tuple[str, int, float]]:
        """A definition names its genus first: "ichthyology is the branch of zoology that ..."."""
        tuned, content = DEFAULT_PARAMETERS, self.spaces.language.content
        text, own = self.spaces.taxonomy[at].description, set(self.spaces.stems[at])
        text, is_first = text[: tuned.definition_characters], True
        matches = list(self._matcher.find(text))
        subject = next((each.start for each in matches[:3] if at in each.concepts), 0)
        for start, end, concepts in matches:
            if at in concepts or set(content(text[start:end])) <= own:
                continue
            strength = 1 / (1 + len(set(content(text[:start])) - own) / tuned.genus_words)
            for parent in concepts[: tuned.most_senses]:
                yield MENTION, parent, 1
                if start < subject:
                    # "In geometry, a cone is ..." names the field, and not the genus.
                    yield "precedes the term in the definition", parent, 1
                    continue
                yield "early in the definition", parent, strength
                if is_first:
                    yield GENUS, parent, strength
            is_first &= start < subject

    def _generalities(self) -> Features:
        def uses(*names: str, side: int = 1) -> Values:
            ends = [pair[side] for name in names for pair in self.signs[name]]
            return np.log1p(np.bincount(np.array(ends, np.intp), minlength=self._count))

        spaces = self.spaces
        central = spaces.labels @ spaces.labels.mean(axis=0)
        near = spaces.neighbours[1][:, :10].ravel()
        return {
            "heads terms": uses(HEAD, "ends the term's last word"),
            "is in terms": uses(WITHIN),
            "opens definitions": uses(GENUS),
            "is in definitions": uses(MENTION),
            "is broader in patterns": uses(PATTERNS),
            "has a head": np.sign(uses(HEAD, side=0)),
            "central": (central - central.mean()) / (central.std() + 1e-6),
            "a neighbour of many": np.log1p(np.bincount(near, minlength=self._count)),
            "words": np.log([len(stems) for stems in spaces.stems]),
            "several things": np.array([self._lists(each.label) for each in spaces.taxonomy]),
        }

    def _lists(self, label: str) -> float:
        return float(
            "&" in label or not set(words(label)).isdisjoint(self.spaces.language.conjunctions)
        )

    def _pairs(self) -> tuple[Rows, Rows]:
        count, generality = self._count, self._generality
        overall = sum(generality[name] for name in ("heads terms", "is in definitions", "central"))
        general = np.argsort(-overall, kind="stable")[: DEFAULT_PARAMETERS.general_terms]
        offered = np.hstack([self.spaces.neighbours[1], np.tile(general, (count, 1))])
        named = [at * count + up for signs in self.signs.values() for at, up in signs]
        keys = np.union1d(offered + count * np.arange(count)[:, None], np.array(named, np.intp))
        term, parent = np.divmod(keys, count)
        kept = (term != parent) & self.spaces.is_current[term] & self.spaces.is_current[parent]
        return term[kept], parent[kept]

    def _named(self) -> Features:
        def column(name: str, reverse: bool = False) -> Values:
            pairs = np.array(list(self.signs[name]), np.intp).reshape(-1, 2)
            keys = pairs[:, int(reverse)] * self._count + pairs[:, int(not reverse)]
            places = np.searchsorted(self._keys, keys)
            held = np.append(self._keys, -1)[places] == keys
            values = np.zeros(len(self._keys), np.float32)
            values[places[held]] = np.array(list(self.signs[name].values()))[held]
            return values

        names = (
            *(HEAD, "the longest head", WITHIN, "ends the term's last word", GENUS, MENTION),
            *("early in the definition", "precedes the term in the definition"),
        )
        found = {name: column(name) for name in names}
        heading = found[HEAD] + found["ends the term's last word"] > 0
        is_headed = np.bincount(self.term, heading)[self.term] > 0
        return found | {
            "in the definition, against a head": found[MENTION] * is_headed * ~heading,
            "heads the term, and in the definition": heading * found[MENTION],
            "the term heads it": column(HEAD, reverse=True),
            "the term opens its definition": column(GENUS, reverse=True),
            "the term is in its definition": column(MENTION, reverse=True),
            PATTERNS: np.log1p(column(PATTERNS)),
            "patterns the other way": np.log1p(column(PATTERNS, reverse=True)),
        }

    def _likeness(self) -> Features:
        spaces, term, parent = self.spaces, self.term, self.parent
        found = {
            f"likeness by {name}": dots(m, term, m, parent) for name, m in spaces.views.items()
        }
        found["likeness to the definition"] = dots(spaces.glosses, term, spaces.names, parent)
        overall = np.sum(list(found.values()), axis=0)
        order = np.lexsort((-overall, term))
        ranks = np.empty(len(term))
        ranks[order] = np.arange(len(term)) - np.searchsorted(term, term)
        return found | {"rank by likeness": np.log1p(ranks)}

    def _wording(self) -> Features:
        spaces, most = self.spaces, DEFAULT_PARAMETERS.definition_characters
        stems, side = spaces.stems, 0 if spaces.language.code in HEAD_FIRST else -1
        own = list(map(frozenset, stems))
        defining = [
            frozenset(spaces.language.content(c.description[:most])) for c in spaces.taxonomy
        ]
        # "Biological" is a form of "biology".
        roots, defining_roots = ([{w[:_ROOT] for w in each} for each in e] for e in (own, defining))
        rows = [
            (
                len(roots[at] & roots[up]) / len(roots[up]),
                len(roots[up] & defining_roots[at] - roots[at]) / len(roots[up]),
                len(own[at] & own[up]) / len(own[up]),
                len(own[up] & defining[at] - own[at]) / len(own[up]),
                own[up] < own[at],
                own[up] >= own[at],
                stems[at][side] == stems[up][side],
            )
            for at, up in zip(self.term.tolist(), self.parent.tolist(), strict=True)
        ]
        names = (
            *("roots in the term", "roots in the definition"),
            *("words in the term", "words in the definition"),
            *("all its words in the term", "has all the term's words", "same head"),
        )
        return dict(zip(names, np.array(rows, np.float32).reshape(-1, len(names)).T, strict=True))
