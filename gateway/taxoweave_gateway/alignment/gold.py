"""Reading suggestions and their gold for a rating, which runs in a child process."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from taxoweave_shared.contracts.base import Contract
from taxoweave_shared.contracts.values import TaxonomyRef
from taxoweave_shared.errors import InvalidInput
from taxoweave_shared.formats.mappings import read_mappings, respell
from taxoweave_shared.formats.notes import Notes
from taxoweave_shared.formats.options import MappingOptions
from taxoweave_shared.formats.suggestions import read_codes, read_suggestions
from taxoweave_shared.model.mapping import Mapping
from taxoweave_shared.model.taxonomy import Level, Taxonomy
from taxoweave_shared.platform.jobs.work import Work


class EvaluationImport(Contract):
    gold: Path
    options: MappingOptions = MappingOptions()
    files: list[Path]
    stored: str | None
    """The artifact of the suggestions, if they are not in the files."""
    source: TaxonomyRef | None = None
    target: TaxonomyRef | None = None
    level: Level | None = None
    """The level that a run's suggestions were kept to."""
    source_level: Level | None = None


class EvaluationInputs(Contract):
    suggestions: str
    gold: str
    notes: list[str]


class _Side:
    """The concepts that the suggestions name on one side, and all that gold may call them."""

    def __init__(self, ids: set[str], codes: dict[str, str], taxonomy: Taxonomy | None) -> None:
        self.ids, self.codes, self.taxonomy = ids, codes, taxonomy
        uses = Counter(codes.values())
        names = {code: id for id, code in codes.items() if uses[code] == 1}
        names |= (taxonomy.names if taxonomy else {}) | {id: id for id in ids}
        # A spreadsheet or a data frame writes the code 111 as 111.0.
        self.names = {f"{name}.0": id for name, id in names.items() if name.isdecimal()} | names

    def id(self, name: str) -> str:
        return self.names.get(name, name)


def evaluation(request: EvaluationImport, work: Work) -> EvaluationInputs:
    """Suggestions, and their gold in the same direction, ids and level."""
    notes = Notes()
    read = [suggestion for path in request.files for suggestion in read_suggestions(path)]
    suggestions = work.suggestions(request.stored or read)
    ids = {each.source_id for each in suggestions}, {each.target_id for each in suggestions}
    codes = read_codes(request.files[0]) if request.files else ({}, {})
    taxonomies = (work.taxonomy(ref) if ref else None for ref in (request.source, request.target))
    sources, targets = map(_Side, ids, codes, taxonomies)
    given = read_mappings(request.gold, notes, request.options)
    gold = [
        replace(
            m, source_id=sources.id(m.source_id), target_id=m.target_id and targets.id(m.target_id)
        )
        for m in respell(given, sources.names, targets.names)
    ]
    if sources.ids.isdisjoint(mapping.source_id for mapping in gold):
        ours = f"ids such as {min(sources.ids)!r}" if sources.ids else "no rows"
        raise InvalidInput(
            f"{request.gold.name}: none of its sources has a suggestion; it has ids such as "
            f"{gold[0].source_id!r}, and the suggestions have {ours}"
        )
    if request.source_level and sources.taxonomy:
        unasked = sources.taxonomy.position.keys() - sources.ids
        for source in sorted(unasked.intersection(mapping.source_id for mapping in gold)):
            notes.add("Sources left out for being outside the run's level", source)
        gold = [mapping for mapping in gold if mapping.source_id not in unasked]
    gold = _rolled_up(gold, _groups(targets, request), notes)
    accepted = [mapping for mapping in gold if mapping.target_id and not mapping.rejected]
    _check_targets({str(mapping.target_id) for mapping in accepted}, targets, request.gold, notes)
    for source in sorted({mapping.source_id for mapping in accepted} - sources.ids):
        notes.add("Sources with no suggestion, which count as wrong", source)
    return EvaluationInputs(
        suggestions=request.stored or work.store.put_json("suggestions", suggestions),
        gold=work.store.put_json("mappings", gold),
        notes=notes.lines(),
    )


def _groups(targets: _Side, request: EvaluationImport) -> Callable[[str], list[str]]:
    """What gives the concepts above a target, at the one level that the suggestions are of."""
    if (taxonomy := targets.taxonomy) is None:
        return _groups_by_code(targets)
    position = taxonomy.position
    levels = {taxonomy.levels[position[id]] for id in targets.ids if id in position}
    level = request.level if request.stored else levels.pop() if len(levels) == 1 else None
    offered = set(taxonomy.at_level(level, with_deprecated=True)) if level else set()

    def groups(target: str) -> list[str]:
        if target not in position or position[target] in offered:
            return []
        return [taxonomy[at].id for at in sorted(taxonomy.ancestors(position[target]) & offered)]

    return groups


def _groups_by_code(targets: _Side) -> Callable[[str], list[str]]:
    """Without the taxonomy, only a dot shows for certain that 2512.1 is below 2512."""
    sizes = {len(targets.codes.get(id, id)) for id in targets.ids}
    size = sizes.pop() if len(sizes) == 1 else 0

    def groups(target: str) -> list[str]:
        is_below = size and re.fullmatch(r"(\.\w+)+", target[size:]) and target not in targets.ids
        return [targets.id(target[:size])] if is_below else []

    return groups


def _rolled_up(
    gold: list[Mapping], groups: Callable[[str], list[str]], notes: Notes
) -> list[Mapping]:
    rolled = []
    for mapping in gold:
        above = groups(mapping.target_id) if mapping.target_id and not mapping.rejected else []
        if above:
            notes.add("Gold targets rolled up to the suggestions' level", mapping.target_id)
        rolled += [replace(mapping, target_id=group) for group in above] or [mapping]
    return rolled


def _check_targets(wanted: set[str], targets: _Side, path: Path, notes: Notes) -> None:
    """Suggestions may all be wrong, so only the taxonomy can show that the gold is at fault."""
    if not wanted:
        return
    examples = f"it has ids such as {min(wanted)!r}, and the suggestions {min(targets.ids)!r}"
    if targets.taxonomy:
        unknown = wanted - targets.taxonomy.position.keys() - targets.ids
        if unknown == wanted:
            raise InvalidInput(f"{path.name}: none of its targets is in the taxonomy; {examples}")
        for target in sorted(unknown):
            notes.add("Gold targets that are not in the taxonomy, and count as missed", target)
    if wanted.isdisjoint(targets.ids):
        advice = "" if targets.taxonomy else "; `target` resolves codes and lower levels"
        notes.add(f"No gold target is among the suggestions: {examples}{advice}")
