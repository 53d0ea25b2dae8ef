"""A taxonomy in the terms of the Reconciliation Service API. Its levels are the entity types."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from importlib.metadata import version
from typing import Any

from taxoweave_gateway.alignment.schemas.reconciliation import (
    Candidate,
    Candidates,
    Completion,
    Completions,
    EntityQuery,
    EntityType,
    Feature,
)
from taxoweave_shared.contracts.alignment.ranking import Matches
from taxoweave_shared.errors import InvalidInput, TooLarge
from taxoweave_shared.model.suggestion import Suggestion
from taxoweave_shared.model.taxonomy import Taxonomy
from taxoweave_shared.platform.allowance import MOST_TYPES, Allowance
from taxoweave_shared.text.tokens import fold

_CONCEPT = EntityType(id="concept", name="Concept")
_MOST_CANDIDATES = 100
_LEAST_OBJECTS = 4
"""Of a candidate: itself, its two types and a feature."""
_PAGE = 20


def manifest(name: str, taxonomy: Taxonomy, url: str, keyless_url: str) -> dict[str, Any]:
    """The space of identifiers goes into users' exports, so its address holds no key."""
    page = f"{url}/preview?id={{{{id}}}}"
    return {
        "versions": ["0.2"],
        "name": f"Taxoweave: {name}",
        "serviceVersion": version("taxoweave"),
        "identifierSpace": f"{keyless_url}/preview?id=",
        "schemaSpace": "http://www.w3.org/2004/02/skos/core#",
        "defaultTypes": [_CONCEPT, *map(_level_type, range(1, taxonomy.depth + 1))],
        "view": {"url": page},
        "preview": {"url": page, "width": 420, "height": 200},
        "suggest": {"entity": {"service_url": url, "service_path": "/suggest/entity"}},
    }


async def reconcile(
    queries: Mapping[str, EntityQuery],
    taxonomy: Taxonomy,
    match: Callable[[list[str], int | None, int], Awaitable[Matches]],
) -> dict[str, Candidates]:
    """`match` takes texts, a level and how many to give. Queries of one level go together."""
    by_level: dict[int | None, dict[str, EntityQuery]] = {}
    levels = {_level_type(level).id: level for level in range(1, taxonomy.depth + 1)}
    for key, query in queries.items():
        if query.query.strip() and query.limit:
            by_level.setdefault(_level(query, levels), {})[key] = query
    if len(by_level) > MOST_TYPES:
        raise TooLarge(f"a batch may ask for {MOST_TYPES} types at most")
    allowance = Allowance()
    answers = {key: Candidates(result=[]) for key in queries}
    for level, asked in by_level.items():
        top = min(max(query.limit for query in asked.values()), _MOST_CANDIDATES)
        Allowance().spend(objects=len(asked) * min(top, len(taxonomy)) * _LEAST_OBJECTS)
        found = await match([query.query for query in asked.values()], level, top)
        for (key, query), each in zip(asked.items(), found.matches, strict=True):
            best = (_candidate(one, taxonomy) for one in each.suggestions[: query.limit])
            answers[key] = Candidates(result=await asyncio.to_thread(allowance.take, best))
    return answers


def complete(taxonomy: Taxonomy, prefix: str, cursor: int) -> Completions:
    """The concept with this id, then those with a label, or else a word, that starts so."""
    start = fold(prefix)
    labels = [label for label in taxonomy.lexicon if f" {start}" in f" {label}"]
    labels.sort(key=lambda label: (not label.startswith(start), len(label), label))
    by_id = [taxonomy.position[prefix]] if prefix in taxonomy.position else []
    found = list(dict.fromkeys(by_id + [at for label in labels for at in taxonomy.lexicon[label]]))
    page = found[cursor : cursor + _PAGE]
    return Completions(
        result=[Completion(**_entity(taxonomy, at), notable=_types(taxonomy, at)) for at in page]
    )


def _level(query: EntityQuery, levels: Mapping[str, int]) -> int | None:
    wanted = {query.type} if isinstance(query.type, str) else set(query.type)
    if not (wanted := wanted - {"", _CONCEPT.id}):
        return None
    if len(wanted) > 1 or not wanted <= levels.keys():
        raise InvalidInput(f"a query's type must be one of {_CONCEPT.id}, {', '.join(levels)}")
    return levels[wanted.pop()]


def _candidate(suggestion: Suggestion, taxonomy: Taxonomy) -> Candidate:
    at = taxonomy.position[suggestion.target_id]
    shares = suggestion.evidence.shares if suggestion.evidence else {}
    return Candidate(
        **_entity(taxonomy, at),
        type=_types(taxonomy, at),
        score=round(100 * suggestion.confidence, 2),
        match=suggestion.proposed,
        features=[
            Feature(id=name.replace(" ", "_"), value=share) for name, share in shares.items()
        ],
    )


def _entity(taxonomy: Taxonomy, at: int) -> dict[str, str]:
    concept = taxonomy[at]
    return {"id": concept.id, "name": concept.label, "description": concept.description}


def _types(taxonomy: Taxonomy, at: int) -> list[EntityType]:
    return [_CONCEPT, _level_type(taxonomy.levels[at])]


def _level_type(level: int) -> EntityType:
    return EntityType(id=f"level-{level}", name=f"Concept of level {level}")
