"""Plots and their numbers as files."""

from pathlib import Path

from app import files
from app.errors import LabError
from app.export.numbers import columns_of, csv_text
from app.plot import Plot

PICTURE_KINDS = ("png", "svg", "pdf")
KINDS = (*PICTURE_KINDS, "csv")


def kind_of(path: Path) -> str:
    kind = path.suffix.lower().lstrip(".")
    if kind not in KINDS:
        raise LabError(f"The name {path.name} must end in .csv, .png, .svg or .pdf.")
    return kind


def encode(plot: Plot, kind: str) -> bytes:
    if kind == "csv":
        return csv_text(columns_of(plot)).encode()
    from app.export.picture import picture  # Matplotlib loads slowly

    return picture(plot, kind)


def save(plot: Plot, path: Path) -> None:
    files.write_bytes(path, encode(plot, kind_of(path)))
