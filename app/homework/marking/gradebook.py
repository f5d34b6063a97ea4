"""The marks of a class as CSV or as a workbook, with one row for each student."""

import math
from pathlib import Path

import numpy as np

from app import disk
from app.errors import LabError
from app.homework.marking.class_marking import Marking
from app.homework.marking.class_rows import Row, written_points
from app.plotting.columns import spreadsheet_csv
from app.plotting.workbook import table_bytes
from app.running.experiment import Columns
from app.words import counted


def check_name(path: Path) -> None:
    if path.suffix.lower() not in (".csv", ".xlsx"):
        raise LabError(f"The name {path.name} must end in .csv or .xlsx.")


def _remark(row: Row) -> str:
    remarks = []
    if row.open_marks:
        marks = counted(row.open_marks, "mark is", "marks are")
        remarks.append(f"{marks} open. The points so far are {written_points(row.points)}.")
    if row.must_choose:
        remarks.append(f"There are {len(row.hand_ins)} hand-ins to choose from.")
    return " ".join(remarks)


def _numbers(points: list[float | None]) -> np.ndarray:
    return np.array([math.nan if each is None else each for each in points], dtype=float)


def gradebook_columns(marking: Marking) -> Columns:
    """An open mark and its total are empty. A last column, which is there only then, says why."""
    rows = marking.rows
    columns = {
        "Student number": np.array([row.number for row in rows]),
        "Name": np.array([row.name for row in rows]),
    }
    for index, question in enumerate(marking.questions):
        columns[question.label] = _numbers([row.cells[index].points for row in rows])
    columns["Total"] = _numbers([row.total for row in rows])
    remarks = [_remark(row) for row in rows]
    if any(remarks):
        columns["Remark"] = np.array(remarks)
    return columns


def write_gradebook(marking: Marking, path: Path) -> None:
    check_name(path)
    columns = gradebook_columns(marking)
    is_csv = path.suffix.lower() == ".csv"
    disk.write_bytes(path, spreadsheet_csv(columns) if is_csv else table_bytes("Marks", columns))
