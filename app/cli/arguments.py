"""What the user typed after a command."""

from typing import Any

from app.model.settings import Field

# As argparse gives them. A setting's flag is under that setting's path, and any other option is
# under its own name. An option that was not typed is None.
Arguments = dict[str, Any]


def was_given(given: Arguments, setting: Field[Any]) -> bool:
    """Whether the user typed a value for this setting, with its flag or with --set."""
    assigned = (assignment.partition("=")[0] for assignment in given["set"] or ())
    return given.get(setting.path) is not None or setting.path in assigned
