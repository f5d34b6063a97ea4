"""The commands that take a lesson: they print its worksheet, or write its students' copy."""

import re
from pathlib import Path

from app import disk, lessons
from app.cli.commands import notify
from app.errors import LabError
from app.homework import hand_out
from app.homework.printing import worksheet
from app.homework.printing.solving import Solver
from app.limits import MAX_HOMEWORK_VARIANTS, MAX_VARIANT


def _lesson_file(name: str) -> Path:
    if not re.fullmatch(r"-?[0-9]{1,9}", name):
        return Path(name)
    if not 1 <= int(name) <= len(lessons.BUILT_IN):
        raise LabError(f"The built-in lessons have the numbers 1 to {len(lessons.BUILT_IN)}.")
    return lessons.BUILT_IN[int(name) - 1]


def _variants(text: str) -> range:
    """One variant, or a range such as 1-30."""
    match = re.fullmatch(r"([0-9]{1,9})(?:[-–]([0-9]{1,9}))?", text)
    variants = range(int(match[1]), int(match[2] or match[1]) + 1) if match else range(0)
    if not 1 <= len(variants) <= MAX_HOMEWORK_VARIANTS or variants[-1] > MAX_VARIANT:
        raise LabError(
            f"--variant accepts a whole number from 0 to {MAX_VARIANT}, or a range such as 1-30 "
            f"of up to {MAX_HOMEWORK_VARIANTS} variants."
        )
    return variants


def load_lesson(name: str) -> lessons.Lesson:
    lesson = lessons.load(_lesson_file(name))
    for notice in (notice for step in lesson.steps for notice in step.notices):
        notify(notice)
    return lesson


def write_worksheet(name: str, output: Path, *, key: bool, variant: str) -> None:
    if output.suffix.lower() != ".pdf":
        raise LabError(f"The name {output.name} must end in .pdf.")
    paths = {
        each: output if variant.isdigit() else output.with_stem(f"{output.stem}-{each}")
        for each in _variants(variant)
    }
    for path in paths.values():
        disk.check_writable(path)
    written = load_lesson(name)
    make_paper = worksheet.key if key else worksheet.sheet
    if max(paths) and written.remark_on_variants and not written.is_students_copy:
        notify(written.remark_on_variants)
    from app.homework.printing.pages import drawn  # Matplotlib and Typst load slowly

    warnings: list[str] = []
    for number, path in paths.items():
        pages = drawn(make_paper(written.for_variant(number), Solver()))
        disk.write_bytes(path, pages.pdf())
        warnings += [*pages.paper.warnings, pages.font_warning]
    for warning in filter(None, dict.fromkeys(warnings)):
        notify(warning)


def write_students_copy(name: str, output: Path) -> None:
    hand_out.check_destination(output)
    lesson = load_lesson(name)
    solver = Solver()
    content = hand_out.hand_out(lesson, solver)
    warnings = hand_out.warnings_of(lesson, solver)
    disk.write_bytes(output, content)
    for warning in warnings:
        notify(warning)
