"""Perceptron Lab: open the window, or run a command.

In a checkout whose libraries are missing, this first sets up an environment of its own.
"""

import os
import sys
from pathlib import Path

COMMANDS = ("run", "plot", "figures", "settings", "prepare")
NO_DISPLAY = """\
Perceptron Lab found no display, so it cannot open its window.
The command line needs none. Try `perceptron-lab --help` (in a checkout, `python main.py --help`)."""


def wants_window(arguments: list[str]) -> bool:
    """No arguments or one file mean the window. Anything else is for the command line to judge."""
    return len(arguments) <= 1 and not any(a in COMMANDS or a.startswith("-") for a in arguments)


def has_display() -> bool:
    names = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    return sys.platform in ("win32", "darwin") or any(os.environ.get(name) for name in names)


def main() -> int:
    # Trials already fill the cores; more threads inside NumPy would only compete with them.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    arguments = sys.argv[1:]
    if not wants_window(arguments):
        from app import cli

        return cli.main(arguments)
    if not has_display():
        print(NO_DISPLAY, file=sys.stderr)
        return 2
    from ui.launch import launch

    return launch(Path(arguments[0]) if arguments else None)


if __name__ == "__main__":
    sys.exit(main())
