"""A plan as it is carried out: a table, each column's role, and the source of the hierarchy."""

import re
from dataclasses import dataclass
from functools import cached_property

from taxoweave_shared.formats.options import Hierarchy
from taxoweave_shared.formats.plans import Plan
from taxoweave_shared.formats.tables.profile import Profile
from taxoweave_shared.formats.tables.table import Table
from taxoweave_shared.formats.taxonomies.coded_labels import split_code
from taxoweave_shared.formats.taxonomies.codes import CodeTree

_LEVEL = re.compile(r"level_(\d+)(_code)?")
_OWN_COLUMNS = ["id", "parent", "label", "alt_labels", "description"]


def base(role: str) -> str:
    """Return a role without its language."""
    return role.partition("@")[0]


def is_own(table: Table) -> bool:
    """Return whether a table is laid out as Taxoweave writes one."""
    return table.header_row[1][:5] == _OWN_COLUMNS


@dataclass(frozen=True)
class Layout:
    table: Table
    profiles: list[Profile]
    roles: list[str]
    hierarchy: Hierarchy
    support: float = 0
    """How much speaks for this reading, to weigh it against its rivals."""
    evidence: tuple[str, ...] = ()
    tree: CodeTree | None = None
    """What the codes of the rows that were read ahead spell."""

    def columns(self, role: str) -> list[int]:
        return [at for at, found in enumerate(self.roles) if role in base(found).split("+")]

    def one(self, *roles: str) -> Profile | None:
        """Return the first column that has the first of these roles to be there."""
        return next((self.profiles[at] for role in roles for at in self.columns(role)), None)

    def texts(self, profile: Profile) -> list[str]:
        """Return a column's first values, without any codes that they begin with."""
        coded = profile is self.one("coded_label")
        return [split_code(cell)[1] if coded else cell for cell in profile.values[:500]]

    def language(self, at: int) -> str:
        return self.roles[at].partition("@")[2].lower()

    @cached_property
    def levels(self) -> list[tuple[int | None, int | None]]:
        """Each level's column of codes and its column of labels, from the top down."""
        found = {
            (int(level[1]), bool(level[2])): at
            for at, role in enumerate(self.roles)
            if (level := _LEVEL.fullmatch(base(role)))
        }
        numbers = sorted({number for number, _ in found})
        return [(found.get((number, True)), found.get((number, False))) for number in numbers]

    def plan(self) -> Plan:
        return Plan.of(self.table, self.roles, self.hierarchy, self.evidence)
