"""Plots and their numbers as files."""

from pathlib import Path

from app import disk
from app.errors import LabError
from app.plotting.columns import columns_of, csv_text
from app.plotting.plot import Plot

PICTURE_KINDS = ("png", "svg", "pdf")
KINDS = (*PICTURE_KINDS, "csv")


def kind_of(path: Path, animated: bool = False) -> str:
    kind = path.suffix.lower().lstrip(".")
    if kind not in KINDS and not (animated and kind == "gif"):
        more = " For an animation, `plot` also takes .gif." if animated or kind == "gif" else ""
        raise LabError(f"The name {path.name} must end in .csv, .png, .svg or .pdf.{more}")
    return kind


def encode(plot: Plot, kind: str) -> bytes:
    if kind == "csv":
        return csv_text(columns_of(plot)).encode()
    from app.plotting.page import picture  # Matplotlib loads slowly

    return picture(plot, kind)


def save(plot: Plot, path: Path) -> None:
    disk.write_bytes(path, encode(plot, kind_of(path)))
