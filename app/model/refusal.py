"""The error for settings that cannot be used together, with an edit that mends them."""

from dataclasses import dataclass

from app.errors import LabError
from app.model.settings import NO_CHANGES, Changes, Setting, Settings


@dataclass(eq=False)
class Refusal(LabError):
    message: str
    offer: str = ""  # the label of the button that makes the changes
    changes: Changes = NO_CHANGES
    also_to_blame: Settings = ()
    # If set, the command line makes the edit where it changes only defaults, and gives this reason.
    automatic: str = ""

    @property
    def settings(self) -> Settings:
        """Those that the offer changes."""
        return tuple(field for field in self.changes if isinstance(field, Setting))

    def __str__(self) -> str:
        return self.message
