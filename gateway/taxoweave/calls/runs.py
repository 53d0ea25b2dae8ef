"""Runs that were started earlier."""

from urllib.parse import quote

from taxoweave.calls import Calls
from taxoweave.results import Run, Table
from taxoweave_gateway.runs import schemas


class RunCalls(Calls):
    def list_runs(self) -> Table:
        """Return each run's id, kind, status, taxonomies and start, newest first."""
        runs = self._session.listing("/v1/runs")
        named = (run | {"taxonomies": " to ".join(run["names"].values())} for run in runs)
        return Table.of(("id", "kind", "status", "taxonomies", "created_at"), named)

    def get_run(self, id: str) -> Run:
        """Return a run by its id, once it has succeeded. An interrupt leaves it running."""
        run = schemas.Run(**self._session.get(_path(id)))
        return Run(self._session, self._session.follow(run))

    def cancel_run(self, id: str) -> None:
        """Stop a run and its jobs. One that has ended stays as it is."""
        self._session.request("POST", f"{_path(id)}/cancel")

    def delete_run(self, id: str, *, votes: bool = False) -> None:
        """Forget a run that has ended, and free what only it used.

        Args:
            id: The run's id.
            votes: Delete its votes too. Without this, a run that has votes is refused.
        """
        self._session.request("DELETE", _path(id), params={"votes": votes})


def _path(id: str) -> str:
    return f"/v1/runs/{quote(id, safe='')}"
