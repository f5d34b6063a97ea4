"""A job is one request being computed. A few lasting threads take turns at the jobs."""

from collections.abc import Callable
from queue import SimpleQueue

from app.running.experiment import Request, Result

Clock = Callable[[], float]  # in seconds


class Job:
    """It keeps only its latest result, and can be abandoned between two steps."""

    def __init__(self, request: Request, clock: Clock) -> None:
        self.request = request
        self._clock = clock
        self.began = clock()
        self.seconds = 0.0  # spent working, as against waiting for a thread
        self.latest: Result | None = None
        self.error: Exception | None = None
        self.cancelled = False
        self.ended = False
        self._steps = request.experiment.compute(request.inputs)

    def work(self, turn: float) -> bool:
        """Go on for about `turn` seconds. Returns whether there is news: a result, or the end."""
        began = self._clock()
        before = self.latest
        ended = True
        try:
            while not self.cancelled:
                self.latest = next(self._steps) or self.latest
                has_partial = self.request.experiment.streams and self.latest is not before
                if has_partial or self._clock() - began >= turn:
                    ended = False
                    break
            else:
                self._steps.close()
        except StopIteration:
            pass
        except Exception as error:
            self.error = error
        self.seconds += self._clock() - began
        self.ended = ended  # last of all, since another thread reads it first
        return ended or self.latest is not before


class JobQueues:
    """Two queues of jobs, so that quick ones never wait for slow ones.

    One thread serves the quick queue, as small jobs end sooner one after another than when they
    compete for the interpreter. A job that outlasts its turn goes to the back of the slow queue.
    """

    SLOW_THREADS = 3

    def __init__(self, turn: float) -> None:
        self._turn = turn
        self.quick: SimpleQueue[Job | None] = SimpleQueue()
        self.slow: SimpleQueue[Job | None] = SimpleQueue()
        self.served = (self.quick, *[self.slow] * self.SLOW_THREADS)  # a queue for each thread

    def serve(self, queue: "SimpleQueue[Job | None]", notify: Callable[[], None]) -> None:
        """Work on the jobs of one queue until `close` is called. Each thread runs this."""
        while job := queue.get():
            news = job.work(self._turn)
            if not job.ended:
                self.slow.put(job)
            # The quick jobs of one edit are announced together, when the last of them has ended.
            should_notify = news if queue is self.slow else queue.empty()
            if should_notify:
                notify()
            del job  # or an idle thread would keep its result alive

    def close(self) -> None:
        """Let every thread end."""
        for queue in self.served:
            queue.put(None)
