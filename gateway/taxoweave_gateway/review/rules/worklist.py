"""What a run gives experts to review, whether concepts to match or terms to place."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from taxoweave_gateway.library.additions import TermKind
from taxoweave_gateway.review.rules.votes import Verdict, Vote
from taxoweave_shared.errors import InvalidInput, NotFound
from taxoweave_shared.model.suggestion import Kind, Relation, Suggestion, Term, by_source
from taxoweave_shared.model.taxonomy import Level, Taxonomy

TERM_RELATIONS = (Relation.EXACT, Relation.BROAD, Relation.NARROW)
"""A term becomes a label of its target, a concept under it, or a concept above it."""
_RELATION_OF_KIND = {
    TermKind.NOVEL: Relation.BROAD,
    TermKind.SPECIFICATION: Relation.BROAD,
    TermKind.GENERALISATION: Relation.NARROW,
    TermKind.SYNONYM: Relation.EXACT,
}


@dataclass(frozen=True, slots=True, eq=False)
class Case:
    """One source with its suggestions, best first."""

    id: str
    label: str
    suggestions: list[Suggestion] = field(default_factory=list)
    term: Term | None = None

    @property
    def confidence(self) -> float:
        return self.suggestions[0].confidence if self.suggestions else 0

    @property
    def first_target(self) -> str | None:
        return self.suggestions[0].target_id if self.suggestions else None

    def suggestion(self, target: str | None) -> Suggestion | None:
        return next((each for each in self.suggestions if each.target_id == target), None)


@dataclass(frozen=True)
class Worklist:
    cases: Mapping[str, Case]
    source: Taxonomy | None
    """None if the sources are new terms."""
    target: Taxonomy
    given: Taxonomy | None = None
    """What describes the sources: the source itself, or a placement's list of terms."""

    @staticmethod
    def of_suggestions(
        suggestions: Iterable[Suggestion],
        given: Taxonomy,
        target: Taxonomy,
        as_terms: bool,
        level: Level | None = None,
    ) -> "Worklist":
        lists = by_source(suggestions)
        asked = (given[at] for at in given.at_level(level, with_deprecated=True))
        cases = {each.id: Case(each.id, each.label, lists.get(each.id, [])) for each in asked}
        return Worklist(cases, None if as_terms else given, target, given)

    @staticmethod
    def of_terms(terms: Iterable[Term], target: Taxonomy) -> "Worklist":
        cases = {term.term: Case(term.term, term.term, _places(term), term) for term in terms}
        return Worklist(cases, None, target)

    @cached_property
    def least_certain_first(self) -> list[Case]:
        return sorted(self.cases.values(), key=lambda case: case.confidence)

    def case(self, source: str) -> Case:
        if source not in self.cases:
            raise NotFound(f"the run has no source {source!r}")
        return self.cases[source]

    def target_label(self, target: str | None) -> str:
        return "" if target is None else self.target[self.target.position[target]].label

    def completed(self, vote: Vote) -> Vote:
        """The vote with its relation filled in, if it makes sense for this run."""
        if vote.source_id not in self.cases:
            raise InvalidInput(f"the run has no source {vote.source_id!r}")
        if self.source and (vote.kind or vote.skill_type or vote.wording):
            raise InvalidInput("kind, skill_type and wording are for new terms, not for concepts")
        if vote.target_id is None:
            if not self.source and vote.verdict is Verdict.ACCEPT:
                raise InvalidInput("accepting a term needs the target_id of its place")
            return replace(vote, relation=None)
        if vote.target_id not in self.target.position:
            raise InvalidInput(f"the target has no concept {vote.target_id!r}")
        if not self.source and vote.relation and vote.relation not in TERM_RELATIONS:
            raise InvalidInput(f"a term's relation is one of {', '.join(TERM_RELATIONS)}")
        return replace(vote, relation=vote.relation or self._usual_relation(vote))

    def _usual_relation(self, vote: Vote) -> Relation:
        if vote.kind in _RELATION_OF_KIND:
            return _RELATION_OF_KIND[vote.kind]
        if suggestion := self.cases[vote.source_id].suggestion(vote.target_id):
            return suggestion.relation
        return Relation.CLOSE if self.source else Relation.BROAD


def _places(term: Term) -> list[Suggestion]:
    is_label = term.kind is Kind.LABEL
    return [
        Suggestion(
            *(term.term, term.term, rank, place.target_id, place.target_label),
            relation=Relation.EXACT if is_label and rank == 1 else Relation.BROAD,
            confidence=place.confidence,
            proposed=False,
        )
        for rank, place in enumerate(term.places, 1)
    ]
