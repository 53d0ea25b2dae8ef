"""A server's keys."""

from typing import Literal
from urllib.parse import quote

from taxoweave.calls import Calls
from taxoweave.results import Table
from taxoweave_gateway.access.schemas import Key


class AccessCalls(Calls):
    def add_key(
        self, name: str, role: Literal["reconciler", "reader", "reviewer", "admin"] = "reviewer"
    ) -> str:
        """Make a key for the user `name`, and return it. It cannot be shown again.

        From the first key on, the server needs one with every request.
        """
        is_first = not self._session.get("/v1/keys", limit=1)["total"]
        key = str(self._session.post("/v1/keys", {"name": name, "role": role})["key"])
        if is_first:
            self._session.say(
                "This is the first key. From now on, the server needs one from everyone."
            )
        return key

    def list_keys(self) -> Table:
        """Return each key's id, user and role, newest first."""
        return Table.of(list(Key.model_fields), self._session.listing("/v1/keys"))

    def revoke_key(self, id: str) -> None:
        """Revoke a key, and with it the sessions that it opened."""
        self._session.request("DELETE", f"/v1/keys/{quote(id, safe='')}")
