"""Trying an installed lab from outside. installer/check_program.py and check_windows.py run it.

Nothing here imports the lab's code, so the checkout cannot make up for what a package lacks.
"""

from installer import SetupError


def check(holds: object, claim: str) -> None:
    if not holds:
        raise SetupError(f"Not so: {claim}.")
    print(f"ok: {claim}", flush=True)
