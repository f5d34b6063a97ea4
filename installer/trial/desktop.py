"""Work a window from outside, by keys alone, on an X display."""

import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from installer import SetupError


@contextmanager
def window_manager() -> Iterator[None]:
    """For a display that has none, such as xvfb-run gives."""
    with subprocess.Popen(["openbox"], stderr=subprocess.DEVNULL) as manager:
        try:
            yield
        finally:
            manager.terminate()


def wait_for(what: str, condition: Callable[[], object], seconds: float = 180) -> None:
    end = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > end:
            raise SetupError(f"Waited in vain for {what}.")
        time.sleep(0.5)


def windows(title: str) -> list[str]:
    """Those whose title matches this regular expression."""
    search = ["xdotool", "search", "--onlyvisible", "--name", title]
    return subprocess.run(search, capture_output=True, text=True).stdout.split()


def focus(title: str) -> None:
    wait_for(f"the window {title}", lambda: windows(title))
    time.sleep(2)  # it is mapped before it listens
    subprocess.run(["xdotool", "windowactivate", "--sync", windows(title)[-1]], check=True)


def press(*keys: str) -> None:
    subprocess.run(["xdotool", "key", "--delay", "300", *keys], check=True)


def enter(text: str) -> None:
    """In place of what the focused box holds."""
    press("Home", "shift+End")
    subprocess.run(["xdotool", "type", "--delay", "40", text], check=True)
    press("Return")


def photograph(path: Path) -> None:
    subprocess.run(["import", "-window", "root", path], check=True)
