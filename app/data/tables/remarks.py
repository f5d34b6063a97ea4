"""What the summaries of points and of features both say about how a table was read."""

from collections.abc import Sequence

from app.data.tables.cells import listed, quoted


def line_numbers(lines: Sequence[int]) -> str:
    """Such as "line 4", or "lines 4, 7, 9 and 12 more"."""
    noun = "lines" if len(lines) > 1 else "line"
    more = f" and {len(lines) - 3:,} more" if len(lines) > 3 else ""
    return f"{noun} {', '.join(map(str, lines[:3]))}{more}"


def encoding_remark(encoding: str, option: str) -> str:
    return f"Names were read as {encoding} (see {option})."


def decimal_remark(cell: str) -> str:
    return f"The point in {quoted(cell)} was read as a decimal mark."


def missing_label_remark(words: Sequence[str]) -> str:
    return f"The label {listed(words, 3)} counts as missing, unless you choose it as a class."


def spelling_remarks(merged: Sequence[Sequence[str]]) -> list[str]:
    """`merged` holds the spellings of each class that has several."""
    remarks = [f"The spellings {listed(ways, 4)} were read as one class." for ways in merged[:3]]
    if merged[3:]:
        remarks.append(f"Spellings were also merged in {len(merged) - 3} more of the classes.")
    return remarks


def worksheet_remarks(name: str) -> list[str]:
    return [f"Of the workbook's sheets, {quoted(name)} was read."] if name else []
