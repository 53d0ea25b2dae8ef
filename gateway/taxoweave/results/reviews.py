"""The review of a run: voting on its suggestions, and what the votes decide."""

from collections.abc import Mapping
from typing import Any, Literal
from urllib.parse import quote

from taxoweave.results.library import Taxonomy
from taxoweave.results.tables import Exported, Report, Table
from taxoweave.session import Json, Session, given
from taxoweave_shared.formats.names import MAPPING_FORMATS

_STEP_COLUMNS = "step", "reviewer", "origin", "count", "source_label", "created_at", "undone_by"


class Review:
    """A run's log of votes. Each call that votes returns the number of its step.

    >>> import taxoweave as tw
    >>> review = tw.align(["cooks"], ["baker", "cook"], encoder="none").review
    >>> step = review.vote("cooks", "cook", reviewer="ann")
    >>> [(row["target_id"], row["reviewers"]) for row in review.decisions()]
    [('cook', 'ann')]
    >>> review.undo(step)
    >>> len(review.decisions())
    0
    """

    def __init__(self, session: Session, run: str) -> None:
        self._session, self._path = session, f"/v1/runs/{quote(run, safe='')}"

    def decisions(self) -> Table:
        """Return what is decided. It can be saved in any mapping format."""
        return Exported(self._session, f"{self._path}/decisions", MAPPING_FORMATS)

    def vote(
        self,
        source: str,
        target: str | None,
        verdict: Literal["accept", "reject", "unsure"] = "accept",
        *,
        reviewer: str | None = None,
        ruling: bool = False,
        **answers: str | float,
    ) -> int:
        """Vote on a pair, and return the number of the step.

        Args:
            source: The id or code of a concept of the source, or a term.
            target: The id or code of a concept of the target. None, with `reject`, is "no match".
            verdict: What the reviewer says of the pair.
            reviewer: By default the key's name, which is `local` without keys.
            ruling: Cast it as an admin's ruling, which stands whatever the votes are.
            **answers: `relation`, `comment`, `weight`, and for a term `fit`, `kind`, `skill_type`
                and `wording`.
        """
        ballot = {"source_id": source, "target_id": target, "verdict": verdict, **answers}
        route = "rulings" if ruling else "votes"
        vote = self._session.post(f"{self._path}/{route}", ballot | given({"reviewer": reviewer}))
        return int(vote["step"])

    def split(
        self, source: str, shares: Mapping[str, float | None], *, reviewer: str | None = None
    ) -> int:
        """Accept several targets of a source in one step, and return the step's number.

        Args:
            source: The id or code of a concept of the source.
            shares: Each target's share, from 0 to 1. Those with None share what is left.
            reviewer: By default the key's name.
        """
        votes = [
            {"source_id": source, "target_id": target, "verdict": "accept", "weight": share}
            for target, share in shares.items()
        ]
        body = given({"votes": votes, "reviewer": reviewer})
        return int(self._session.post(f"{self._path}/votes/batch", body)["step"])

    def queue(
        self, show: str = "open", *, order: str = "informative", limit: int = 100, **filters: Any
    ) -> list[Json]:
        """Return the next sources to decide, each with its `id`, `label` and `suggestions`.

        Args:
            show: A status, `all`, `unseen`, `changed`, `model`, or `sample` for the spot check's.
            order: `informative` for those that teach most, `uncertain`, `certain` or `listed`.
            limit: How many to return, up to 1,000.
            **filters: `q`, `branch`, `reviewer`, `after`, and for a sample `precision`.
        """
        query = {"show": show, "order": order, "limit": limit, **filters}
        return list(self._session.get(f"{self._path}/queue", **query)["items"])

    def learn(self) -> None:
        """Wait until the queue's suggestions and confidences follow the decisions so far."""
        self._session.post(f"{self._path}/learn", {})

    def spot_check(self, precision: float = 0.9, *, again: bool = False) -> Report:
        """Return what the spot check shows so far. The first call draws its sample.

        Vote on the first suggestions of `queue("sample")` until the result has an `offer`.

        Args:
            precision: The share of the rows accepted unreviewed that has to be right.
            again: Draw a new sample, from the rows that are proposed now.
        """
        body = {"precision": precision, "again": again}
        return Report(self._session.post(f"{self._path}/spot-check", body))

    def consult(self, *, max_requests: int | None = None, ask_again: bool = False) -> list[str]:
        """Have the operator's language model vote on the uncertain sources, and return its notes.

        Args:
            max_requests: The most requests to send. By default, as many as the operator allows.
            ask_again: Also ask about the sources whose earlier answers could not be used.
        """
        body = given({"max_requests": max_requests, "ask_again": ask_again})
        result = self._session.run(f"{self._path}/consultation", body).result
        return result.notes if result else []

    def accept_proposed(
        self,
        confidence: float | None = None,
        *,
        precision: float | None = None,
        reviewer: str | None = None,
    ) -> int:
        """Accept the proposed rows of open sources, unreviewed, and return the step's number.

        Args:
            confidence: The least confidence of a row to accept, without a spot check.
            precision: Or accept the rows of which the spot check shows this share to be right.
            reviewer: By default the key's name.
        """
        body = given({"confidence": confidence, "precision": precision, "reviewer": reviewer})
        return int(self._session.post(f"{self._path}/votes/bulk", body)["step"])

    def apply(self, **choices: str | dict[str, str]) -> Taxonomy:
        """Make the taxonomy's next version follow the decisions on terms or findings. Returns it.

        Args:
            **choices: `taxonomy`, the version to build on, and `author`. For terms also their
                `language`, the `namespace` of their ids, and their `codes`.
        """
        fields = self._session.post(f"{self._path}/apply", choices)
        self._session.say(*fields["notes"])
        return Taxonomy(self._session, fields)

    def steps(self) -> Table:
        """Return the steps that were taken, newest first."""
        return Table.of(_STEP_COLUMNS, self._session.listing(f"{self._path}/votes/steps"))

    def undo(self, step: int | None = None, *, reviewer: str | None = None) -> None:
        """Withdraw a step's votes. What they replaced counts again.

        Args:
            step: Its number. By default, the reviewer's latest.
            reviewer: By default the key's name.
        """
        self._session.post(f"{self._path}/votes/undo", given({"step": step, "reviewer": reviewer}))
