"""A child process: runs one handler at a time for its parent, over lines of JSON."""

import gc
import json
import os
import signal
import sys
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from pkgutil import resolve_name
from queue import SimpleQueue
from threading import Thread
from typing import Any, get_type_hints

from taxoweave_shared.errors import TaxoweaveError
from taxoweave_shared.platform.jobs.work import Progress, Work
from taxoweave_shared.platform.settings import Settings

Message = dict[str, Any]
_PROGRESS_INTERVAL = 0.3


def main() -> None:
    # The parent decides when work stops. A signal to the whole group must not fail a job.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    replies = os.fdopen(os.dup(1), "w", buffering=1)
    os.dup2(2, 1)  # What a library prints must not mix with the replies.

    def send(message: Message) -> None:
        with suppress(BrokenPipeError):
            replies.write(json.dumps(message) + "\n")

    orders: SimpleQueue[Message] = SimpleQueue()
    Thread(target=_listen, args=(orders,), daemon=True).start()
    setup = orders.get()
    settings = Settings(**setup["settings"])
    if hasattr(os, "nice"):
        os.nice(setup["niceness"])
    gc.set_threshold(50_000)  # Loading a library or a taxonomy makes many objects, and no garbage.
    for module in sys.argv[1:]:
        import_module(module)
    while True:
        send(_perform(orders.get(), Work(settings, _throttled(send))))


def _listen(orders: SimpleQueue[Message]) -> None:
    """The pipe closes when the parent dies, however it dies, and then so does this process."""
    try:
        for line in sys.stdin.buffer:
            orders.put(json.loads(line))
    finally:
        os._exit(0)


def _perform(order: Message, work: Work) -> Message:
    try:
        handler = resolve_name(order["handler"])
        request = get_type_hints(handler)["request"].model_validate(order["request"])
        return {"result": handler(request, work).model_dump(mode="json")}
    except TaxoweaveError as error:
        return {"status": error.status, "detail": str(error)}
    except Exception as error:
        traceback.print_exc()
        return {"status": 500, "detail": f"{type(error).__name__}: {error}"}


def _throttled(send: Callable[[Message], None]) -> Progress:
    last = time.monotonic()

    def progress(fraction: float) -> None:
        nonlocal last
        if time.monotonic() - last > _PROGRESS_INTERVAL:
            last = time.monotonic()
            send({"progress": float(fraction)})

    return progress


if __name__ == "__main__":
    main()
