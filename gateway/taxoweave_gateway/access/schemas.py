"""Users, their roles and their keys."""

from datetime import datetime
from enum import StrEnum
from typing import Annotated

from pydantic import StringConstraints

from taxoweave_shared.contracts.base import Contract, example

UserName = Annotated[
    str, StringConstraints(strip_whitespace=True, max_length=100, pattern=r"^[^\x00-\x1f]+$")
]


class Role(StrEnum):
    """Each may do all that the ones before it may."""

    RECONCILER = "reconciler"
    READER = "reader"
    REVIEWER = "reviewer"
    ADMIN = "admin"

    def includes(self, other: "Role") -> bool:
        return list(Role).index(self) >= list(Role).index(other)


class User(Contract):
    name: str
    """The name that their votes carry."""
    role: Role
    signed_in: bool
    """False for `local`, who is anyone on a server that has no keys."""


class KeyRequest(Contract):
    model_config = example(name="reviewer-1", role="reviewer")
    name: UserName
    """Whose key it is. Votes carry this name, so no other valid key may have it."""
    role: Role


class Key(Contract):
    id: str
    name: str
    """Whose key it is."""
    role: Role
    created_at: datetime
    revoked_at: datetime | None
    """Null while the key is valid."""


class IssuedKey(Key):
    key: str
    """Shown only this once. The server keeps a hash."""


class Login(Contract):
    key: str
    """A key that an admin has issued."""
