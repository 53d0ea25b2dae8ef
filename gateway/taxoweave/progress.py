"""Showing a run's progress: as a bar to a person, and as a line for each stage to a log."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

Show = Callable[[str, float], None]
"""Takes the stage, and the share of the work that is done."""

_BAR = "{desc} {percentage:3.0f}%|{bar}| {elapsed}, {remaining} left"


@contextmanager
def shown(quiet: bool) -> Iterator[Show]:
    if quiet:
        yield lambda stage, done: None
    elif sys.stderr.isatty() or "ipykernel" in sys.modules:
        yield from _bar()
    else:
        yield from _lines()


def _bar() -> Iterator[Show]:
    from tqdm import tqdm

    with tqdm(total=1, desc="Queued", bar_format=_BAR, leave=False, smoothing=0) as bar:

        def show(stage: str, done: float) -> None:
            bar.n = done
            bar.set_description_str(stage or "Queued")

        yield show


def _lines() -> Iterator[Show]:
    last = ""

    def show(stage: str, done: float) -> None:
        nonlocal last
        if stage not in ("", last):
            last = stage
            print(f"{done:4.0%} {stage}", file=sys.stderr, flush=True)

    yield show
