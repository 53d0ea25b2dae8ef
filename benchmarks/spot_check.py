"""Whether the spot check keeps its promise, and how many decisions it takes, played on the gold."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from statistics import fmean, median

import msgspec

from benchmarks.desk import aligned, queue_of, right_targets
from benchmarks.harness import Server, print_table, scratch, served
from taxoweave_gateway.review.rules.spot_check import Assessment, Draw, Finding, Row, shuffled
from taxoweave_shared.model.suggestion import Suggestion

TASKS = {
    "kldb-isco": ("kldb", "esco-1.0.8-de", 4),
    "cp2011-isco": ("cp2011", "esco-1.0.8-it", 4),
    "naics-nace": ("naics2017", "nace2", 3),
}
TRIALS, LOOKS_EVERY, PATIENCE = 200, 5, 300
Truth = Mapping[tuple[str, str], bool]


@dataclass(frozen=True)
class Trial:
    decisions: int
    accepted: int
    is_false: bool
    """Whether the rows that were accepted have less than the precision."""
    overstated: bool
    """Whether any tier's promise was too high at any look, whatever the precision."""


def main() -> None:
    header = ("Task", "Proposed", "Right", "Asked for", "Reviewer", "Ends with an offer")
    outcomes = ("Decisions", "Rows accepted", "False promise", "Ever too high")
    with scratch() as data, served(data) as server:
        print_table((*header, *outcomes), rows(server))


def rows(server: Server) -> Iterator[Sequence[object]]:
    """On the proposed rows of the sources that have gold."""
    for task, (source, target, level) in TASKS.items():
        right, run = right_targets(task), aligned(server, source, target, level=level)
        proposed = [
            msgspec.convert(row, Suggestion)
            for item in queue_of(server, run, limit=500)
            for row in item["suggestions"]
            if row["proposed"] and item["id"] in right
        ]
        truth = {(s.source_id, s.target_id): s.target_id in right[s.source_id] for s in proposed}
        yield from simulate(task, proposed, truth)


def simulate(name: str, proposed: list[Suggestion], truth: Truth) -> Iterator[Sequence[object]]:
    """The hardest case is to ask for a little more than the rows have."""
    right = fmean(truth.values())
    too_high = min(round(right + 0.005, 3), 0.999)
    for precision, reviewer in (0.9, "careful"), (0.8, "hasty"), (too_high, "stubborn"):
        trials = [_trial(proposed, truth, precision, reviewer, Random(at)) for at in range(TRIALS)]
        offers = [each for each in trials if each.accepted]
        yield (
            *(name, len(proposed), right, precision, reviewer),
            len(offers) / TRIALS,
            round(median(each.decisions for each in offers or trials)),
            round(median(each.accepted for each in offers or trials)),
            fmean(each.is_false for each in trials),
            fmean(each.overstated for each in trials),
        )


def _trial(
    proposed: list[Suggestion], truth: Truth, precision: float, reviewer: str, random: Random
) -> Trial:
    """The reviewer stops at the first offer, when the check gives up, or when patience ends.

    A stubborn one goes on when the check gives up.
    A hasty one has first accepted a tenth of the rows, all of them right. Then they skip a quarter
    of the wrong rows, are unsure of another quarter, and doubt 1 in 50 of the right ones.
    """
    is_hasty = reviewer == "hasty"
    draw = Draw(1, shuffled(proposed, random))
    findings, served = dict.fromkeys(draw.rows, Finding.OPEN), set[Row]()
    if is_hasty:
        easy = [row for row in draw.rows if truth[row[:2]]]
        served.update(random.sample(easy, len(draw.rows) // 10))
        findings |= dict.fromkeys(served, Finding.RIGHT)
    before, overstated = len(served), False
    while True:
        found = Assessment(draw, findings, precision)
        left = [
            (row.confidence, truth[row[:2]]) for row, at in findings.items() if at is Finding.OPEN
        ]
        for tier in found.tiers:
            right = sum(is_right for own, is_right in left if own >= tier.confidence)
            overstated |= right < tier.promise * tier.unreviewed - 1e-9
        batch = [row for row in found.to_decide() if row not in served][:LOOKS_EVERY]
        gives_up = not found.aim and reviewer != "stubborn"
        if found.offer or gives_up or not batch or len(served) - before >= PATIENCE:
            break
        served.update(batch)
        findings |= {row: _verdict(truth[row[:2]], is_hasty, random.random()) for row in batch}
    accepted = [truth[row[:2]] for row in found.offered()]
    is_false = bool(accepted) and fmean(accepted) < precision
    return Trial(len(served) - before, len(accepted), is_false, overstated)


def _verdict(is_right: bool, is_hasty: bool, chance: float) -> Finding:
    if is_right:
        return Finding.DOUBTFUL if is_hasty and chance < 0.02 else Finding.RIGHT
    if is_hasty and chance < 0.5:
        return Finding.OPEN if chance < 0.25 else Finding.DOUBTFUL
    return Finding.WRONG
