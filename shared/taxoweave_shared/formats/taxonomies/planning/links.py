"""Readings in which each row says where it belongs: by a parent, a depth, a path or its code."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from taxoweave_shared.formats.tables.cells import split_values
from taxoweave_shared.formats.tables.profile import Profile
from taxoweave_shared.formats.taxonomies.coded_labels import split_code
from taxoweave_shared.formats.taxonomies.codes import code_tree
from taxoweave_shared.formats.taxonomies.evidence import Finding, check_codes, resemblance
from taxoweave_shared.formats.taxonomies.layout import Layout
from taxoweave_shared.formats.taxonomies.parents import means_none
from taxoweave_shared.formats.taxonomies.paths import Outline, depth_ranks, path_mark
from taxoweave_shared.formats.taxonomies.planning.roles import Survey
from taxoweave_shared.text.tokens import fold

_MOST_FOR_CODES = 4
"""Codes yield to a column that is there to give the hierarchy."""
_NAMED = {"code": (1.0, "is named as codes"), "id": (-0.5, "is named as ids")}


def by_parents(survey: Survey) -> Iterator[Layout]:
    """A column of other rows' ids. A name such as `Parent company` is not enough."""
    if survey.stated_as("parent"):
        yield _linked(survey, survey.stated_as("parent"), (9, ""))
        return
    named = [each for each in survey.free() if survey.named(each).role == "parent"]
    # `Parent 1, Parent 2` add to each other.
    if numbered := [each for each in named if re.search(r"(?<!\d)\d$", each.name)]:
        yield _linked(survey, numbered, (7, "the columns are named as parents"))
    for parent in (each for each in named if each not in numbered):
        if survey.named(parent).sure and len(named) == 1:
            yield _linked(survey, [parent], (7, f"{parent} is named as the parent"))
            continue
        layout = _linked(survey, [parent])
        key, label = layout.one("id", "code"), layout.one("label")
        found = max(_found(parent, key), 0.9 * _found(parent, label))
        if survey.named(parent).sure or found >= (0.5 if survey.whole else 0.1):
            why = f"{found:.0%} of the values of {parent} are other rows"
            yield _linked(survey, [parent], (5 + 2 * found, why))
    if not named:
        yield from _unnamed_parents(survey)


def _linked(survey: Survey, parents: list[Profile], *findings: Finding) -> Layout:
    """The ids are the column that the parents refer to, even if another is called so."""
    roles = {each.at: "parent" for each in parents}
    layout = survey.layout("parents", roles, *findings)
    keys = (layout.one(role) for role in ("id", "code", "label"))
    if survey.stated_as("id") or any(_found(parents[0], key) > 0.3 for key in keys):
        return layout
    others = [each for each in survey.free() if each not in parents and each.variety > 0.9]
    key = max(others, key=lambda each: _found(parents[0], each), default=None)
    if key and _found(parents[0], key) > 0.7:
        return survey.layout("parents", roles | {key.at: "id"}, *findings)
    return layout


def _found(parent: Profile, key: Profile | None) -> float:
    """The share of a column's values that are values of another."""
    if key is None:
        return 0
    names = [n for cell in parent.probes if not means_none(cell) for n in split_values(cell)]
    known = key.distinct if key.holds_keys or key.name == "id" else set(map(fold, key.distinct))
    found = (name in known or fold(name).removesuffix(".0") in known for name in names)
    return sum(found) / max(len(names), 1)


def _unnamed_parents(survey: Survey) -> Iterator[Layout]:
    """One column of other rows' ids, or several that give each row's ancestors."""
    unknown = [e for e in survey.free() if survey.named(e).role in (None, "thing", "id", "code")]
    keys = survey.stated_as("id", "code") or [each for each in unknown if each.variety > 0.9][:3]
    for key in keys:
        links = [each for each in unknown if each is not key and _refers(each, key)]
        if any(each.fill >= 0.4 for each in links):
            named = survey.named(key).role
            role = named if named in ("id", "code") else "code" if key.holds_codes else "id"
            if not any(each.holds_text for each in survey.free() if each not in (key, *links)):
                role = "label" if key.holds_text else role
            roles = {key.at: role} | {each.at: "parent" for each in links}
            why = f"the values of {', '.join(map(str, links))} are other rows' values of {key}"
            yield survey.layout("parents", roles, (5.25, why))
            return


def _refers(parent: Profile, key: Profile) -> bool:
    if parent.fill < 0.02 or parent.holds_flags or _found(parent, key) < 0.97:
        return False
    above = dict(zip(key.cells, parent.cells, strict=True))
    if any(name and name == cell for name, cell in above.items()):
        return False
    return any(cell not in above or not cell for cell in above.values())


def by_depths(survey: Survey) -> Iterator[Layout]:
    """Depths start at the top, go down a step at a time and come up again. Skill levels do not."""
    if survey.stated_as("depth"):
        yield survey.layout("depths", {}, (9, ""))
        return
    for depth in (each for each in survey.free() if survey.named(each).role == "depth"):
        ranks = depth_ranks(depth.cells)
        depths = [ranks[cell] for cell in depth.cells if cell in ranks]
        steps = [below - above for above, below in pairwise(depths)]
        if len(depths) < 0.8 * len(depth.cells) or not 1 < len(ranks) <= 30 or depths[0]:
            continue
        upper = sum(rank < len(ranks) - 1 for rank in depths)
        sorted_by_level = min(steps) >= 0 and upper >= len(ranks)
        if not sorted_by_level and sum(step > 1 for step in steps) <= 0.03 * len(steps):
            layout = survey.layout("depths", {depth.at: "depth"})
            findings = _check_depths(layout, depth, ranks)
            why = f"{depth} goes down a level at a time"
            yield survey.layout("depths", {depth.at: "depth"}, (5, why), *findings)


def _check_depths(layout: Layout, depth: Profile, ranks: dict[str, int]) -> Iterator[Finding]:
    """Depths give the hierarchy only if the rows stand in outline order."""

    def paths(names: Profile) -> Iterator[list[str]]:
        outline, rows = Outline(), zip(names.cells, depth.cells, strict=True)
        return (outline.place(name, ranks[cell]) for name, cell in rows if cell in ranks)

    key, label = layout.one("code", "id"), layout.one("label", "coded_label")
    if key and _fits_codes(depth, key):
        spelt = code_tree(key.values).by_prefix
        if sum(spelt.get(path[-1], path[0]) not in path for path in paths(key)) > 0.01 * len(spelt):
            yield -4, "the rows' order contradicts their codes"
    elif depth.share(re.compile(r"[^\W\d]\D*").fullmatch) > 0.5:
        yield -5, "its values are words"
    elif label and depth.name.lower() != "indent":
        links = [(path[-1], path[-2]) for path in paths(label) if len(path) > 1]
        yield from ((4 * min(points, 0), why) for points, why in resemblance(links))


def _fits_codes(depth: Profile, key: Profile | None) -> bool:
    """Whether the codes of a level are mostly of one length, and those of others are not."""
    if key is None or not key.holds_codes:
        return False
    sizes = Counter(zip(depth.cells, map(len, key.cells), strict=True))
    usual = {level: (size, count) for (level, size), count in reversed(sizes.most_common())}
    mostly = sum(count for _, count in usual.values()) > 0.9 * sizes.total()
    return mostly and len({size for size, _ in usual.values()}) > 1


def by_paths(survey: Survey) -> Iterator[Layout]:
    if survey.stated_as("path"):
        yield survey.layout("paths", {}, (9, ""))
        return
    plain = survey.layout("paths", {})
    label = plain.one("label", "coded_label")
    for each in survey.profiles:
        named = survey.named(each).role == "path"
        if each is not label and (each.at in survey.stated or not (named or each.variety > 0.9)):
            continue
        if each.holds_text and (mark := path_mark(plain.texts(each), named)):
            roles = {} if each is label else {each.at: "path"}
            points = 6.5 if each is label else 4.25
            yield survey.layout("paths", roles, (points, f"{each} has paths, parted by {mark!r}"))


def by_codes(survey: Survey) -> Iterator[Layout]:
    """The codes are tried first, then the ids, then any other column that tells rows apart."""
    flat = survey.layout("codes", {})
    label = flat.one("label", "coded_label")
    keys = [key for key in (flat.one("code", "coded_label"), flat.one("id")) if key]
    if not survey.stated_as("code", "id", "coded_label"):
        free = (each for each in survey.free() if flat.roles[each.at] == "extra")
        keys += [each for each in free if each.variety > 0.9 and each.holds_codes][:3]
    for rank, key in enumerate(keys):
        role = flat.roles[key.at]
        # With codes beside them, the ids are not asked.
        if role == "id" and rank:
            continue
        if role.startswith("coded_label"):
            labels = dict(map(split_code, key.values))
        else:
            labels = dict(zip(key.cells, (label or key).cells, strict=True))
        labels.pop("", None)
        tree = code_tree(list(labels))
        findings = list(check_codes(tree, labels))
        if findings:
            findings.insert(0, _by_name(survey, key))
        elif rank:
            continue
        else:
            findings = [(0, f"the values of {key} follow no scheme of levels")]
        excess = sum(points for points, _ in findings) - _MOST_FOR_CODES
        findings.append((-max(excess, 0) - (role == "extra"), ""))
        layout = survey.layout("codes", {key.at: "code"} if role == "extra" else {}, *findings)
        yield replace(layout, tree=tree)


def _by_name(survey: Survey, key: Profile) -> Finding:
    if key in survey.stated_as("code"):
        return 2, f"{key} was given as the codes"
    points, why = _NAMED.get(survey.named(key).role or "", (0.5, ""))
    return points, why and f"{key} {why}"
