"""Provide whatever is missing, so that a script in a checkout runs with nothing but Python."""

import sys
from importlib import invalidate_caches
from importlib.util import find_spec

from installer import IN_CHECKOUT, SetupError, notify
from installer.startup import environment, qt_libraries, requirements, system_packages


def set_up(*extras: str, qt_platform: str | None = None) -> None:
    """Return once the libraries can be imported, which may mean starting again inside .venv.

    Qt's system libraries are needed only with a `qt_platform`. An installed copy installs nothing.
    """
    missing = qt_libraries.missing(qt_platform) if qt_platform else {}
    if not IN_CHECKOUT:
        if missing:
            raise SetupError(system_packages.advice(missing))
        return
    groups = [] if all(map(_importable, ("app", *extras))) else ["app", *extras]
    try:
        _install(groups, missing)
        if groups and not environment.is_running():
            environment.restart_inside()
    except KeyboardInterrupt:
        notify("\nSet-up was interrupted. The same command will finish it.")
        sys.exit(130)
    except OSError as error:
        raise SetupError(f"Set-up failed: {error}") from None
    invalidate_caches()


def _importable(group: str) -> bool:
    if environment.is_running() and environment.is_outdated(group):
        return False
    return all(map(requirements.met, requirements.of(group)))


def _install(groups: list[str], missing: dict[str, str]) -> None:
    is_ready = _importable if environment.is_running() else environment.has
    wanted = [group for group in groups if not is_ready(group)]
    afresh = bool(wanted) and not environment.works()
    if afresh and not find_spec("ensurepip"):
        missing = {"Python's venv": f"python3.{sys.version_info.minor}-venv"} | missing
    if missing:
        system_packages.install(missing)
    if afresh:
        environment.create()
    for group in groups if afresh else wanted:
        environment.install(group)
    if afresh and environment.is_running():
        environment.restart_inside()
