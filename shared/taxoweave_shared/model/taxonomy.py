"""The taxonomy model: concepts in a directed acyclic graph with any number of roots."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, reduce
from operator import or_
from typing import Literal

from msgspec import Struct

from taxoweave_shared.errors import InvalidInput
from taxoweave_shared.model.scheme import Scheme
from taxoweave_shared.text.languages import Language, language_of_texts
from taxoweave_shared.text.tokens import fold

Level = int | Literal["leaves"]
"""A depth, counted from 1 at the roots, or the concepts that have no narrower ones."""
_MOST_WITH_BITS = 30_000
"""Concepts for which a bit for each pair takes about 100 MB."""


class Label(Struct, frozen=True, omit_defaults=True, gc=False):
    text: str
    language: str = ""
    preferred: bool = False
    """Whether this is the concept's preferred label in its language."""
    sense: int = 0
    """The concept's place among this word's senses, where the source orders them."""
    key: str = ""
    """WordNet's sense key."""
    hidden: bool = False
    """Whether it is there to be found and not to be shown, as a misspelling is."""


class Description(Struct, frozen=True, omit_defaults=True, gc=False):
    text: str
    language: str = ""


NoteKind = Literal[
    "scope", "inclusion", "exclusion", "example", "history", "editorial", "change", "general"
]


class Note(Struct, frozen=True, omit_defaults=True, gc=False):
    """Documentation beside the description. An exclusion says what the concept does not cover."""

    kind: NoteKind
    text: str
    language: str = ""


class Concept(Struct, frozen=True, omit_defaults=True, gc=False):
    id: str
    labels: tuple[Label, ...]
    """At least one. The first is the one to show."""
    parents: tuple[str, ...] = ()
    descriptions: tuple[Description, ...] = ()
    code: str = ""
    related: tuple[str, ...] = ()
    instance_of: tuple[str, ...] = ()
    """The parents that this concept is an instance of, rather than a kind of."""
    notes: tuple[Note, ...] = ()
    notations: tuple[str, ...] = ()
    """Further codes, beside `code`."""
    deprecated: bool = False
    """A deprecated concept is kept and exported, and never suggested."""
    replaced_by: tuple[str, ...] = ()
    """The ids of its successors, which may be in another taxonomy."""
    columns: tuple[tuple[str, str], ...] = ()
    """The name and the cell of each filled column that has no role."""

    @property
    def label(self) -> str:
        return self.labels[0].text

    @property
    def description(self) -> str:
        return self.descriptions[0].text if self.descriptions else ""


class Morphology(Struct, frozen=True, omit_defaults=True):
    """How a lexicon such as WordNet leads from an inflected word to its base forms."""

    irregular: dict[str, tuple[str, ...]] = {}
    endings: tuple[tuple[str, str], ...] = ()

    def base_forms(self, word: str) -> tuple[str, ...]:
        return self.irregular.get(word) or tuple(
            word.removesuffix(ending) + base
            for ending, base in self.endings
            if word.endswith(ending)
        )


class Cycle(InvalidInput):
    def __init__(self, members: list[str]) -> None:
        super().__init__(f"the parents form a cycle: {' > '.join([*members, members[0]])}")
        self.members = members


class Taxonomy:
    """An immutable graph of concepts, which algorithms address by position."""

    def __init__(
        self,
        concepts: Iterable[Concept],
        morphology: Morphology | None = None,
        scheme: Scheme | None = None,
    ) -> None:
        self.concepts = tuple(concepts)
        self.morphology = morphology or Morphology()
        self.scheme = scheme or Scheme()
        self.position = {concept.id: at for at, concept in enumerate(self.concepts)}
        if not self.concepts:
            raise InvalidInput("the taxonomy has no concepts")
        self.parents = [self._parents_of(at) for at in range(len(self))]
        self.children: list[list[int]] = [[] for _ in self.concepts]
        for child, parents in enumerate(self.parents):
            for parent in parents:
                self.children[parent].append(child)
        self.roots = [at for at, parents in enumerate(self.parents) if not parents]
        self.top_down = self._sort()
        """Every concept, after all of its parents."""

    def __len__(self) -> int:
        return len(self.concepts)

    def __iter__(self) -> Iterator[Concept]:
        return iter(self.concepts)

    def __getitem__(self, at: int) -> Concept:
        return self.concepts[at]

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Taxonomy)
            and self.concepts == other.concepts
            and self.morphology == other.morphology
        )

    def __hash__(self) -> int:
        return hash((len(self), self.concepts[0]))

    def with_concepts(self, concepts: Iterable[Concept]) -> "Taxonomy":
        """Return a new version that has these concepts and keeps all else.

        Change a concept with `msgspec.structs.replace`, so that it keeps its notes and columns.
        The scheme's statements follow the concepts when they are exported.
        """
        return Taxonomy(concepts, self.morphology, self.scheme)

    @cached_property
    def levels(self) -> list[int]:
        """Each concept's level by the shortest way from a root. Roots are level 1."""
        levels = [1] * len(self)
        for at in self.top_down:
            if parents := self.parents[at]:
                levels[at] = 1 + min(levels[parent] for parent in parents)
        return levels

    @property
    def depth(self) -> int:
        return max(self.levels)

    @cached_property
    def names(self) -> dict[str, str]:
        """The id that each id, IRI or code stands for. A shared code stands for none."""
        uses = Counter(concept.code for concept in self.concepts)
        codes = {c.code: c.id for c in self.concepts if c.code and uses[c.code] == 1}
        prefixes = self.scheme.prefixes
        curies = (id.partition(":") for id in (self.position if prefixes else ()))
        iris = {prefixes[p] + id: f"{p}:{id}" for p, mark, id in curies if mark and p in prefixes}
        return codes | iris | {id: id for id in self.position}

    def concept(self, id: str) -> Concept:
        return self.concepts[self.position[id]]

    def at_level(self, level: Level | None, with_deprecated: bool = False) -> list[int]:
        """The concepts of one level, those that have no narrower ones, or all of them.

        A deprecated concept may be asked about, but is never suggested.
        """
        if level == "leaves":
            found = [at for at, children in enumerate(self.children) if not children]
        elif level is not None and level > self.depth:
            raise InvalidInput(f"there is no level {level}: the deepest level is {self.depth}")
        else:
            found = [at for at, own in enumerate(self.levels) if level in (None, own)]
        if not (found := [at for at in found if with_deprecated or not self[at].deprecated]):
            raise InvalidInput("all the concepts that could be suggested are deprecated")
        return found

    def ancestors(self, at: int) -> set[int]:
        """A concept and everything above it."""
        return _reach([at], self.parents)

    def ancestors_among(self, candidates: Iterable[int], of: Sequence[int]) -> list[int]:
        """The `candidates` that lie strictly above any of the concepts `of`."""
        if not (bits := self._ancestor_bits):
            above = _reach((parent for at in of for parent in self.parents[at]), self.parents)
            return [at for at in candidates if at in above]
        union = reduce(or_, map(bits.__getitem__, of), 0)
        return [at for at in candidates if union >> at & 1]

    @cached_property
    def _ancestor_bits(self) -> list[int]:
        """Each concept's strict ancestors, if links are so dense that a climb would cover most."""
        if len(self) > _MOST_WITH_BITS or sum(map(len, self.parents)) <= 2 * len(self):
            return []
        bits = [0] * len(self)
        for at in self.top_down:
            for parent in self.parents[at]:
                bits[at] |= bits[parent] | 1 << parent
        return bits

    def descendants(self, at: int) -> set[int]:
        """A concept and everything below it."""
        return _reach([at], self.children)

    def path(self, at: int, most: int | None = None) -> list[int]:
        """A shortest way from a root down to a concept, or the last `most` concepts on it."""
        path = [at]
        while len(path) != most and (parents := self.parents[path[-1]]):
            path.append(min(parents, key=self.levels.__getitem__))
        return path[::-1]

    def senses(self, word: str) -> list[int]:
        """The concepts that carry a word, or a base form of it, as a label."""
        folded = fold(word)
        forms = (folded, *self.morphology.base_forms(folded))
        return list(dict.fromkeys(at for form in forms for at in self.lexicon.get(form, ())))

    @cached_property
    def language(self) -> Language:
        """The language of the labels that are shown, judged by their function words."""
        return language_of_texts(concept.label for concept in self.concepts)

    @cached_property
    def orders_senses(self) -> bool:
        """Whether the source puts a word's usual senses first, as WordNet does."""
        return any(label.sense for concept in self.concepts for label in concept.labels)

    @cached_property
    def lexicon(self) -> dict[str, list[int]]:
        """Each folded label's concepts, in the order of its senses. None is deprecated."""
        entries = sorted(
            (label.sense, at, fold(label.text))
            for at, concept in enumerate(self.concepts)
            if not concept.deprecated
            for label in concept.labels
        )
        lexicon: dict[str, list[int]] = {}
        for _, at, word in entries:
            senses = lexicon.setdefault(word, [])
            if at not in senses[-1:]:
                senses.append(at)
        return lexicon

    def _parents_of(self, at: int) -> tuple[int, ...]:
        concept = self.concepts[at]
        if self.position[concept.id] != at:
            raise InvalidInput(f"two concepts have the id {concept.id!r}")
        try:
            return tuple(self.position[parent] for parent in dict.fromkeys(concept.parents))
        except KeyError as missing:
            raise InvalidInput(f"{concept.id!r} has the unknown parent {missing}") from None

    def _sort(self) -> list[int]:
        waiting = [len(parents) for parents in self.parents]
        order = list(self.roots)
        for at in order:
            for child in self.children[at]:
                waiting[child] -= 1
                if not waiting[child]:
                    order.append(child)
        if len(order) < len(self):
            raise Cycle([self.concepts[at].id for at in self._cycle(waiting)])
        return order

    def _cycle(self, waiting: list[int]) -> list[int]:
        """Every unsorted concept has an unsorted parent: climb until one repeats."""
        seen: dict[int, int] = {}
        at = next(at for at, count in enumerate(waiting) if count)
        while at not in seen:
            seen[at] = len(seen)
            at = next(parent for parent in self.parents[at] if waiting[parent])
        return list(seen)[seen[at] :][::-1]


def _reach(starts: Iterable[int], links: Sequence[Sequence[int]]) -> set[int]:
    found = set(starts)
    stack = list(found)
    while stack:
        for other in links[stack.pop()]:
            if other not in found:
                found.add(other)
                stack.append(other)
    return found
