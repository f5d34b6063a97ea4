"""Getting the lab to start: first-run set-up, the package's launcher and the standalone builds.

This file and the scripts that import it keep to the syntax of Python 3.6, so that an old Python
gets as far as the message below.
"""

import sys
from pathlib import Path

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit(
        f"Perceptron Lab needs Python 3.11 or later, and this is {sys.version.split()[0]}.\n"
        "Install a newer Python, and run the same command with it."
    )

ROOT = Path(__file__).resolve().parent.parent
FROZEN = bool(getattr(sys, "frozen", False))
IN_CHECKOUT = (ROOT / "pyproject.toml").is_file()


class SetupError(Exception):
    """The lab cannot start here. The message says why, and what to do."""


def notify(message: str) -> None:
    """Standard output is kept for the command's own CSV."""
    print(message, file=sys.stderr, flush=True)
