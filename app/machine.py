"""Requests to the operating system that keep the lab quick and small."""

import ctypes
import os
import sys
import threading

import numpy as np


def keep_freed_memory() -> None:
    """Stop glibc from giving each large array back to the system, only to fault it in again.

    Its threshold rises to the size of the largest block freed so far (see mallopt(3)). This makes
    the line's numerics nearly twice as fast, and does nothing on other systems.
    """
    np.empty(8_000_000, dtype=np.uint8)


def return_freed_memory() -> None:
    """Now and then it must go back after all, or hours of use leave the heap full of holes."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)


def give_way() -> None:
    """Let the window go before the calling thread. Other systems favour it unasked."""
    if sys.platform == "linux":
        thread = threading.get_native_id()
        os.setpriority(
            os.PRIO_PROCESS, thread, min(os.getpriority(os.PRIO_PROCESS, thread) + 10, 19)
        )
