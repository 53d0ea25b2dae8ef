"""Spreading numeric work, which releases the interpreter's lock, over the cores."""

import os
from concurrent.futures import ThreadPoolExecutor

from taxoweave_shared.settings import available_cores


def thread_pool() -> ThreadPoolExecutor:
    """A thread a core. Like the numeric libraries' own pools, it obeys `OMP_NUM_THREADS`."""
    limit = os.environ.get("OMP_NUM_THREADS", "")
    return ThreadPoolExecutor((limit.isdigit() and int(limit)) or available_cores())
