"""Numba's `njit`, without importing Numba until a kernel is first used.

The window imports every kernel's module before it appears, and Numba loads slowly.
"""

import threading
from collections.abc import Callable
from functools import partial
from typing import Any

_MAKING = threading.Lock()


class Kernel:
    """It stands in for Numba's dispatcher, both for Python and for a kernel that calls it."""

    def __init__(self, function: Callable[..., Any], **options: Any) -> None:
        self._function = function
        self._options = options
        self._made: Any = None

    def _dispatcher(self) -> Any:
        with _MAKING:
            if self._made is None:
                import numba

                self._made = numba.njit(**self._options)(self._function)
        return self._made

    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        return self._dispatcher()(*arguments, **keywords)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._dispatcher(), name)


def njit(**options: Any) -> Callable[[Callable[..., Any]], Kernel]:
    """A decorator that takes the options of `numba.njit`."""
    return partial(Kernel, **options)
