"""Perceptron Lab: open the window, or run a command.

In a checkout whose libraries are missing, this first sets up an environment of its own.
"""

import gc
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from installer import SetupError
from installer.startup import display, first_run, kernel_cache, windows

COMMANDS = ("run", "plot", "figures", "worksheet", "hand-out", "mark", "settings", "prepare")


def wants_window(arguments: Sequence[str]) -> bool:
    """No arguments or one file mean the window. Anything else is for the command line to judge."""
    if len(arguments) != 1:
        return not arguments
    word = arguments[0]
    if word in COMMANDS or word.startswith("-"):
        return False
    # A bare word that names no file is more likely a mistyped command than a missing table.
    return not word.replace("-", "").isalpha() or Path(word).is_file()


def main() -> int:
    # Trials already fill the cores; more threads inside NumPy would only compete with them.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    windows.provide_streams()
    arguments = sys.argv[1:]
    window = wants_window(arguments)
    try:
        first_run.set_up(qt_platform=display.qt_platform() if window else None)
        if window:
            display.qt_platform()  # set-up may have brought the library that can test the display
    except SetupError as error:
        print(error, file=sys.stderr)
        return 2
    kernel_cache.place()
    windows.provide_cpp_runtime()
    if window:
        gc.disable()  # imports are quicker without it, and then the window collects for itself
    from app import topics

    topics.register_all()
    if window:
        from ui.launch import launch

        return launch(Path(arguments[0]) if arguments else None)
    from app import cli

    return cli.main(arguments)


if __name__ == "__main__":
    sys.exit(main())
