"""Long computations that can be abandoned.

Such a computation is a generator. It yields nothing, a few hundredths of a second apart, and
returns its answer. A caller writes `answer = yield from steps`, or `finish(steps)` to just wait.
"""

from collections.abc import Generator
from typing import TypeVar

T = TypeVar("T")
Steps = Generator[None, None, T]


def finish(steps: Steps[T]) -> T:
    """Run to the end, and return the answer."""
    while True:
        try:
            next(steps)
        except StopIteration as end:
            answer: T = end.value
            return answer
