"""Roles for the columns that have none yet, from their names and their cells together."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from taxoweave_shared.formats.options import Hierarchy
from taxoweave_shared.formats.tables.profile import Profile
from taxoweave_shared.formats.tables.table import Table
from taxoweave_shared.formats.taxonomies.coded_labels import are_coded
from taxoweave_shared.formats.taxonomies.columns import Column, column
from taxoweave_shared.formats.taxonomies.details import is_detail
from taxoweave_shared.formats.taxonomies.evidence import Finding
from taxoweave_shared.formats.taxonomies.layout import Layout, base, is_own

Roles = Mapping[int, str]

_BY_NAME = ("language", "related", "instance_of", "alt_labels")
_TEXTS = ("label", "alt_labels", "description")
_LABEL_WEIGHTS = {"label": 2.5, "thing": 2.5, "description": 2, None: 1.5, "path": 1.5}
"""How far a name speaks for a column of labels. Classifications call their titles descriptions."""
_PROSE = 100
"""The mean length from which a column is more likely to describe than to name."""


@dataclass(frozen=True)
class Survey:
    """A table, with all that is known of its columns before a hierarchy is chosen."""

    table: Table
    profiles: list[Profile]
    stated: Roles
    whole: bool
    """Whether the profiles cover all the rows."""

    def named(self, profile: Profile) -> Column:
        return column(profile.name) if self.table.has_header else Column(None)

    def free(self, roles: Roles | None = None) -> list[Profile]:
        taken = self.stated if roles is None else roles
        return [each for each in self.profiles if each.at not in taken]

    def stated_as(self, *roles: str) -> list[Profile]:
        return [self.profiles[at] for at in sorted(self.stated) if _is(self.stated[at], *roles)]

    def layout(self, hierarchy: Hierarchy, roles: Roles, *findings: Finding) -> Layout:
        """Return the reading in which some columns give a hierarchy, with roles for the rest."""
        found = {**roles, **self.stated}
        for step in (self._by_name, self._keys, self._labels, self._descriptions):
            found |= dict(step(found))
        listed = [self._tagged(each, found.get(each.at)) for each in self.profiles]
        support = sum(points for points, _ in findings)
        evidence = tuple(text for _, text in findings if text)
        return Layout(self.table, self.profiles, listed, hierarchy, support, evidence)

    def label_scores(self, roles: Roles) -> dict[Profile, float]:
        """Return how well each free column would do for the labels."""
        keyed = _has(roles, "id", "code") or any(r.startswith("level") for r in roles.values())

        def score(profile: Profile) -> float:
            name = self.named(profile)
            weight = _LABEL_WEIGHTS.get(name.role, 0.5)
            if name.role == "label" and name.sure:
                return float(4 * profile.variety**0.25)
            if name.role == "description" and not keyed:
                weight = 1
            if not profile.holds_text:
                return 0.1 * weight * profile.variety
            return float(weight * profile.variety**0.5 * (0.6 if profile.length > _PROSE else 1))

        return {profile: score(profile) for profile in self.free(roles) if profile.values}

    def _by_name(self, roles: Roles) -> Iterator[tuple[int, str]]:
        own = is_own(self.table)
        for profile in self.free(roles):
            name, spelt = self.named(profile), base(profile.name)
            role = name.role or ""
            if own and spelt in ("id", "code", *_TEXTS):
                role = spelt if name.sure else ""
            elif role not in _BY_NAME or is_detail(profile.name) or (own and not name.sure):
                continue
            if role and not _has(self.stated, role) and (name.sure or profile.holds_text):
                yield profile.at, role

    def _keys(self, roles: Roles) -> Iterator[tuple[int, str]]:
        """Ids and codes tell the rows apart. Of several such columns, the name decides."""
        if len(self.profiles) == 1 or is_own(self.table) or _has(roles, "staircase", "coded_label"):
            return
        free = [each for each in self.free(roles) if each.values and self._may_be_key(each, roles)]
        if len(free) > 1 or (free and not self.named(free[0]).sure):
            most = max((len(e.distinct) for e in self.free(roles) if e.holds_text), default=0)
            for at in (at for at, role in roles.items() if role == "language"):
                most //= len(self.profiles[at].distinct) or 1
            free = [e for e in free if self.named(e).sure or len(e.distinct) >= 0.6 * most]
        sizes = [len(each.distinct) for each in free if not each.counts_rows]
        free.sort(
            key=lambda each: (
                len(each.distinct) < 0.85 * max(sizes, default=0),
                not self.named(each).sure,
                each.counts_rows,
                self.named(each).role not in ("id", "code"),
            )
        )
        ids = [each for each in free if self._names_ids(each)]
        codes = [each for each in free if each not in ids and not each.holds_iris]
        key = next(iter(self.stated_as("code")), None) or next(iter(codes), None)
        if not _has(roles, "id") and ids and self._outranks(ids[0], key):
            yield ids[0].at, "id"
            roles = {**roles, ids[0].at: "id"}
        if codes and not _has(roles, "code"):
            named = self.named(codes[0]).role == "code" or not self.table.has_header
            if not _has(roles, "id") or (named and codes[0].variety > 0.6):
                yield codes[0].at, "code"

    def _may_be_key(self, profile: Profile, roles: Roles) -> bool:
        name = self.named(profile)
        if name.role in ("id", "code"):
            return name.sure or profile.holds_keys or profile.length < 20
        if name.role not in (None, "thing") or not profile.name or not profile.holds_keys:
            return False
        # Numbers after the labels are more likely to be counts or prices.
        leads = not any(each.holds_text for each in self.free(roles) if each.at < profile.at)
        unnamed = not self.table.has_header and profile.variety == 1
        return leads or unnamed or not (profile.holds_quantities or _has(roles, "id", "code"))

    def _names_ids(self, profile: Profile) -> bool:
        role = self.named(profile).role
        return role == "id" or (role != "code" and profile.holds_iris)

    def _outranks(self, ids: Profile, codes: Profile | None) -> bool:
        """A column called URI may hold just the tail of one, beside the codes that people use."""
        if codes is None or codes.counts_rows:
            return True
        if ids.name.lower() == "uri" and not ids.share(lambda value: ":" in value):
            return False
        named = self.named(ids)
        return len(ids.distinct) >= 0.85 * len(codes.distinct) and (
            named.sure or not self.named(codes).sure or ids.holds_iris
        )

    def _labels(self, roles: Roles) -> Iterator[tuple[int, str]]:
        named_levels = [r for r in roles.values() if r.startswith("level") and "_code" not in r]
        if _has(roles, "staircase", "coded_label") or _has(self.stated, "label"):
            return
        scores = self.label_scores(roles)
        if is_own(self.table) or named_levels or _has(roles, "path"):
            # Here the rows have names already. Another column must be plainly one of labels.
            scores = {p: score for p, score in scores.items() if self._names_leaves(p, roles)}
        elif _has(roles, "id", "code") or any(r.startswith("level") for r in roles.values()):
            scores = {p: score for p, score in scores.items() if score > 0.25}
        if not scores:
            return
        best = next(each for each in scores if scores[each] >= 0.85 * max(scores.values()))
        if not _has(roles, "id", "code") and best.name != "label" and are_coded(best.probes):
            yield best.at, "coded_label"
        else:
            yield best.at, "label"
        first = self.named(best)
        languages = {first.language}
        for other in self.free(roles):
            name = self.named(other)
            alike = name.stem == first.stem or (name.role == first.role == "label" and name.sure)
            if alike and name.language not in languages:
                languages.add(name.language)
                yield other.at, "label"

    def _names_leaves(self, profile: Profile, roles: Roles) -> bool:
        name = self.named(profile)
        if is_own(self.table):
            return name.role == "label" and name.sure and bool(name.language)
        if any(role.startswith("level") for role in self.stated.values()):
            return False
        if name.role == "label" and name.sure:
            return True
        levels = [
            self.profiles[at]
            for at, role in roles.items()
            if role.startswith("level") and f"{role}_code" not in roles.values()
        ]
        if not (levels and name.role in _LABEL_WEIGHTS and profile.holds_text):
            return False
        # Rows that the levels do not tell apart are named by a further column.
        paths = list(zip(*(level.cells for level in levels), strict=True))
        return len(set(paths)) < 0.9 * len(set(zip(paths, profile.cells, strict=True)))

    def _descriptions(self, roles: Roles) -> Iterator[tuple[int, str]]:
        if _has(self.stated, "description"):
            return
        for profile in self.free(roles):
            name = self.named(profile)
            if name.role not in ("description", "definition"):
                continue
            varied = profile.holds_text and 2 * len(profile.distinct) > len(profile.values)
            if (name.sure or varied) and (
                not is_own(self.table) or (name.language and name.role == "description")
            ):
                yield profile.at, "description"

    def _tagged(self, profile: Profile, role: str | None) -> str:
        if role is None:
            return "extra" if profile.name and (profile.values or not self.whole) else "none"
        language = self.named(profile).language
        spoken = _is(role, *_TEXTS, "coded_label")
        return f"{role}@{language}" if spoken and language and "@" not in role else role


def _is(role: str, *roles: str) -> bool:
    return any(part in roles for part in base(role).split("+"))


def _has(found: Roles, *roles: str) -> bool:
    return any(_is(role, *roles) for role in found.values())
