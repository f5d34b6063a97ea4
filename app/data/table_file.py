"""A file that the user has opened, which may hold points, features or both."""

from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from app.data.tables import Sheet, read_sheet
from app.data.tables.cells import without_unit
from app.data.tables.columns import numeric_columns
from app.data.tables.features import read_feature_sheet
from app.data.tables.fields import SheetFields, TooManyRows, read_fields
from app.errors import LabError

# This encoding has a letter for every byte, so it reads any text, if not rightly.
_ANY_BYTES = "mac-roman"
# A table with more columns is more likely to be meant as features than as points.
_MOST_COLUMNS_OF_POINTS = 5


@dataclass(frozen=True)
class TableFile:
    """Each way of reading the file is tried once, and gives its result or its error."""

    path: Path
    encoding: str  # of text that is not Unicode
    seed: int  # for a sample of a long table

    @cached_property
    def point_sheet(self) -> Sheet | LabError:
        try:
            return read_sheet(self.path, self.encoding)
        except LabError as error:
            return error

    @cached_property
    def feature_sheet(self) -> Sheet | LabError:
        try:
            return read_feature_sheet(self.path, self.encoding)
        except LabError as error:
            return error

    @cached_property
    def _all_fields(self) -> SheetFields | LabError:
        return self._read_fields(seed=None)

    @property
    def has_too_many_rows(self) -> bool:
        return isinstance(self._all_fields, TooManyRows)

    @cached_property
    def fields(self) -> SheetFields | LabError:
        """Of all the rows, or of a sample if there are too many."""
        return self._read_fields(seed=self.seed) if self.has_too_many_rows else self._all_fields

    def _read_fields(self, *, seed: int | None) -> SheetFields | LabError:
        if isinstance(self.feature_sheet, LabError):
            return self.feature_sheet
        try:
            return read_fields(self.feature_sheet, seed=seed)
        except LabError as error:
            return error

    @property
    def is_table(self) -> bool:
        return isinstance(self.point_sheet, Sheet) or isinstance(self.feature_sheet, Sheet)

    @property
    def depends_on_encoding(self) -> bool:
        """Whether the file is a table in text that is not Unicode."""
        readable = self if self.is_table else replace(self, encoding=_ANY_BYTES)
        sheet = readable.feature_sheet
        return isinstance(sheet, Sheet) and bool(sheet.old_encoding)

    @property
    def looks_like_points(self) -> bool:
        sheet = self.point_sheet
        if isinstance(sheet, LabError) or len(numeric_columns(sheet)) < 2:
            return False
        return len(sheet.names) <= _MOST_COLUMNS_OF_POINTS or _names_x_and_y(sheet)


def _names_x_and_y(sheet: Sheet) -> bool:
    return {"x", "y"} <= {without_unit(name) for name in sheet.header}
