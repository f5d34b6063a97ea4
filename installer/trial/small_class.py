"""Three students' hand-ins for lesson.toml, written as docs/homework.md describes them."""

import io
import json
import tomllib
import zipfile
from pathlib import Path
from typing import Any, NamedTuple

from pypdf import PdfWriter

LESSON = Path(__file__).with_name("lesson.toml")
ZIP = "class.zip"
STRAY_FILE = "photo.jpg"


class Student(NamedTuple):
    number: str
    name: str
    answers: tuple[str, ...]
    total: int


STUDENTS = (
    Student("00123", "Zoë O'Brien", ("2", "1/2", "[2, 0.2]"), total=7),
    Student("00456", "נועה כהן", ("2", "0.3", "[2, 0.2]"), total=5),
    Student("00789", "=1+1", ("1", "0.5", ""), total=2),
)


def write_zip(path: Path, students_copy: Path) -> None:
    copy = tomllib.loads(students_copy.read_text(encoding="utf-8"))
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for student in STUDENTS:
            archive.writestr(f"{student.name}/hand-in.pdf", _hand_in(student, copy))
        archive.writestr(STRAY_FILE, b"\xff\xd8\xff")


def _hand_in(student: Student, copy: dict[str, Any]) -> bytes:
    steps = zip(copy["step"], student.answers, strict=True)
    data = {
        "format": "perceptron-lab hand-in",
        "version": 1,
        "lesson": copy["id"],
        "title": copy["title"],
        "fingerprint": copy["fingerprint"],
        "name": student.name,
        "number": student.number,
        "time": "2026-01-01T12:00:00+00:00",
        "steps": [{"fingerprint": step["fingerprint"], "answer": text} for step, text in steps],
    }
    writer = PdfWriter()
    writer.add_blank_page(width=595, height=842)
    writer.add_attachment("hand-in.json", json.dumps(data).encode())
    pdf = io.BytesIO()
    writer.write(pdf)
    return pdf.getvalue()
