"""Runs that were started earlier."""

from urllib.parse import quote

from taxoweave.calls import Calls
from taxoweave.results import Run
from taxoweave_gateway.runs import schemas


class RunCalls(Calls):
    def get_run(self, id: str) -> Run:
        """Return a run by its id, once it has succeeded. An interrupt leaves it running."""
        run = schemas.Run(**self._session.get(f"/v1/runs/{quote(id, safe='')}"))
        return Run(self._session, self._session.follow(run))
