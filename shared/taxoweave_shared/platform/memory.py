"""Returning memory to the system, so that one large request after another does not add up."""

import ctypes
import gc
import platform


def give_back() -> None:
    """A traceback holds its request in a cycle, and glibc keeps what threads have freed."""
    gc.collect()
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)
