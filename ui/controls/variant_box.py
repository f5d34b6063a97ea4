"""The box for a variant. Qt's spin box would drop the digits of a number that is too large."""

import re

from app.data.tables.cells import quoted
from app.errors import LabError
from app.limits import MAX_VARIANT
from ui.controls.inputs import ShortBox


class VariantBox(ShortBox):
    def __init__(self) -> None:
        super().__init__("Variant")
        self.setToolTip("Each variant has numbers of its own. 0 is the lesson as written.")
        self.show_variant(0)

    def show_variant(self, variant: int) -> None:
        self.setText(str(variant))

    def variant(self) -> int:
        """Raises a LabError if the text is no variant."""
        text = self.text().strip()
        if not re.fullmatch(r"\d{1,9}", text) or int(text) > MAX_VARIANT:
            raise LabError(
                f"A variant is a whole number from 0 to {MAX_VARIANT}, not {quoted(text)}."
            )
        return int(text)
