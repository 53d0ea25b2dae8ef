"""Spreading numeric work, which releases the interpreter's lock, over the cores."""

import os
from concurrent.futures import ThreadPoolExecutor


def thread_pool() -> ThreadPoolExecutor:
    """A thread a core. Like the numeric libraries' own pools, it obeys `OMP_NUM_THREADS`."""
    limit = os.environ.get("OMP_NUM_THREADS", "")
    return ThreadPoolExecutor((limit.isdigit() and int(limit)) or available_cores())


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
