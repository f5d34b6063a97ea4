"""The installed package's launcher.

The lab's folders have common names (app, ui, resources), so a wheel keeps them out of other
packages' way under _src, which only the lab's own process puts on its path.
"""

import sys
from pathlib import Path


def main() -> int:
    package = Path(__file__).resolve().parent
    wheel, checkout = package / "_src", package.parent.parent
    sys.path.insert(0, str(wheel if wheel.is_dir() else checkout))
    from main import main as start

    return start()
