"""The members of a grid compete: in short rounds that thin them out, and then in full."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from taxoweave_gateway.embeddings.flows.grids import halving
from taxoweave_gateway.runs.flow import Flow, together
from taxoweave_gateway.runs.schemas import Member, RunResult
from taxoweave_shared.contracts.embeddings.selection import (
    CHOOSE,
    TRIAL,
    Choose,
    Exam,
    Trial,
    Tried,
)
from taxoweave_shared.contracts.embeddings.words import (
    TRAIN,
    ModelSettings,
    ModelSummary,
    Prepared,
    Train,
)
from taxoweave_shared.errors import Conflict, TaxoweaveError, Unavailable

_BLIND = "The taxonomy cannot tell the models apart, so the first one was kept."


@dataclass(eq=False)
class _Entrant:
    member: Member
    draft: ModelSummary | None = None

    def note(self, **fields: Any) -> None:
        self.member = self.member.model_copy(update=fields)


class Contest:
    def __init__(
        self, flow: Flow, text: Prepared, grid: Sequence[ModelSettings], seed: int, exam: Exam
    ) -> None:
        self._flow, self._exam, self._tokens = flow, exam, text.tokens
        self._training = {"sentences": text.sentences, "seed": seed}
        self._standing = [_Entrant(Member(settings=each)) for each in grid]
        """Best first, as far as is known."""
        self._finalists = len(grid)
        self._failed: list[tuple[_Entrant, TaxoweaveError]] = []

    async def thin_out(self, until: float) -> None:
        """Successive halving. SVD has no short version, so its members go straight to the final."""
        direct = [each for each in self._standing if each.member.settings.algorithm == "ppmi-svd"]
        others = [each for each in self._standing if each not in direct]
        if not (rounds := halving(len(others), self._tokens)):
            return
        self._standing, start, count = others, self._flow.progress, len(others)
        for number, (share, survivors) in enumerate(rounds, 1):
            end = start + (until - start) * number / len(rounds)
            self._flow.begin(f"Trying {count} word models on {share:.0%} of their training", end)
            # The final finds these done, and need not keep a longer training waiting for a core.
            early = (self._try(each.member.settings, 1) for each in direct if number == len(rounds))
            await together(self._round(count, share), *early)
            self._standing[:count] = _in_turns(self._standing[:count], survivors)
            count = survivors
        self._standing[count:count] = direct
        self._finalists = count + len(direct)

    async def final(self, until: float) -> None:
        self._flow.begin("Training word models", until)
        # Finalists that fail give their places to the next best.
        while self._standing and not self._standing[0].draft:
            await self._round(self._finalists, 1)
        if not self._standing:
            raise self._failed[0][1]

    async def keep(self, count: int) -> list[ModelSummary]:
        """The best models. The others' weights are freed, unless something else uses them."""
        models = await together(*map(self._weights, self._standing[:count]))
        drafts = {each.draft.id for each in self._standing if each.draft}
        if losers := drafts - {model.id for model in models}:
            await self._flow.discard(losers)
        return models

    def result(self) -> RunResult:
        members = [each.member for each in self._standing]
        blind = len(members) > 1 and members[0].score is None
        return RunResult(
            model=members[0].model,
            leaderboard=members + [each.member for each, _ in self._failed],
            notes=[_BLIND] if blind else [],
        )

    async def _round(self, count: int, share: float) -> None:
        entrants, others = self._standing[:count], self._standing[count:]
        outcomes = await together(*(self._try(each.member.settings, share) for each in entrants))
        finishers, marks = [], []
        for entrant, outcome in zip(entrants, outcomes, strict=True):
            if isinstance(outcome, Tried):
                entrant.draft = outcome.draft
                finishers.append(entrant)
                marks.append(outcome.marks)
            elif share < 1:
                # It may only have failed at a short trial's higher rate, so it stays in reserve.
                entrant.member = Member(settings=entrant.member.settings, share=share)
                others.append(entrant)
            else:
                entrant.member = Member(settings=entrant.member.settings, error=str(outcome))
                self._failed.append((entrant, outcome))
        if finishers:
            chosen = await self._flow.call(CHOOSE, Choose(models=marks, **self._exam_at(share)))
            for entrant, rating in zip(finishers, chosen.ratings, strict=True):
                entrant.note(share=share, **rating.model_dump())
            finishers = [finishers[at] for at in chosen.order]
            finishers[0].note(curve=chosen.curve if share == 1 else [])
        self._standing = finishers + others

    async def _try(self, settings: ModelSettings, share: float) -> Tried | TaxoweaveError:
        trial = Trial(settings=settings, share=share, **self._training, **self._exam_at(share))
        try:
            return await self._flow.call(TRIAL, trial)
        except (Unavailable, Conflict):
            raise  # An outage or a cancellation is no fault of this member's.
        except TaxoweaveError as error:
            return error

    def _exam_at(self, share: float) -> dict[str, Any]:
        """A short round computes only what decides it."""
        return dict(self._exam) | ({"samples": []} if share < 1 and self._exam.taxonomies else {})

    async def _weights(self, entrant: _Entrant) -> ModelSummary:
        model = entrant.draft
        exists = await asyncio.to_thread(self._flow.work.store.exists, model.id if model else "")
        # An earlier run, whose trial this one has reused, may have dropped them.
        if not (model and exists):
            settings = entrant.member.settings
            model = await self._flow.call(TRAIN, Train(settings=settings, **self._training))
        entrant.note(model=model.id)
        return model


def _in_turns(ranked: list[_Entrant], survivors: int) -> list[_Entrant]:
    """Put the survivors first, taken in turn from the models with n-grams and those without.

    The two kinds learn at different paces, so a short trial compares well only within a kind.
    """
    kinds = [each.member.settings.algorithm.startswith("fasttext") for each in ranked]
    turns = sorted(range(len(ranked)), key=lambda at: kinds[:at].count(kinds[at]))
    return [ranked[at] for at in (*sorted(turns[:survivors]), *sorted(turns[survivors:]))]
