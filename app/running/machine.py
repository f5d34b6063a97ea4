"""Requests to the operating system that keep the lab quick and small."""

import ctypes
import os
import sys
import threading

import numpy as np

_M_ARENA_MAX = -8  # from malloc.h


def keep_freed_memory() -> None:
    """Stop glibc from giving each large array back to the system, only to fault it in again.

    Its threshold rises to the size of the largest block freed so far (see mallopt(3)). This makes
    the line's numerics nearly twice as fast, and does nothing on other systems.
    """
    np.empty(8_000_000, dtype=np.uint8)


def share_one_heap() -> None:
    """glibc gives each thread a heap of its own, whose free room other threads cannot use.

    Any worker may get any job, so in time each heap would grow to suit the largest. That costs
    over 100 MB.
    """
    _ask_glibc("mallopt", _M_ARENA_MAX, 1)


def return_freed_memory() -> None:
    """Give back the holes that a peak left in the heap, which saves about 25 MB in long use."""
    _ask_glibc("malloc_trim", 0)


def _ask_glibc(function: str, *arguments: int) -> None:
    if sys.platform == "linux" and (found := getattr(ctypes.CDLL(None), function, None)):
        found(*arguments)


def lower_thread_priority() -> None:
    """Let the window go before the calling thread. Other systems favour it unasked."""
    if sys.platform == "linux":
        thread = threading.get_native_id()
        os.setpriority(
            os.PRIO_PROCESS, thread, min(os.getpriority(os.PRIO_PROCESS, thread) + 10, 19)
        )
