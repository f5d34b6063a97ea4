"""Commands that between them use each library, compiled kernel and kind of file."""

import csv
import shutil
from pathlib import Path

import openpyxl
from pypdf import PdfReader

from installer.trial import check, small_class
from installer.trial.program import Program

# Each with a column that must hold a number.
_EXPERIMENTS = {
    "simulate --dimension 20 --trials 4 --alpha 1": "delta_bayes",
    "online --dimension 20 --trials 2 --alpha 1": "delta_hebb_theory",
    "capacity --dimension 10 --trials 2 --alpha 1": "separable",
    "downhill --steps 10": "loss",
    "wrong-noise --alpha 2 --noise 0.1": "delta_bayes",
    "real-weights --table penguins --m 20": "weight",
    "real-counts --table penguins --m 20": "error",
    "own-line": "mistakes",
    "line-added": "error",
    "line-needed --count 10": "p_highest",
    "curved-students --count 20": "mistakes",
    "logistic-fit": "train_mistakes",
    "families --degree 1,2 --count 20": "ln_z",
    "family-holdout --degree 2 --trials 2": "test_bayes",
    "hidden-layer --steps 20": "loss",
}
# Each with the way in which its file must begin.
_PICTURES = {
    "run learning-curves -o curves.pdf": b"%PDF",
    "run line-curves -o curves.png": b"\x89PNG",
    "plot teacher -o learning.gif": b"GIF89a",
}


def try_out(program: Program) -> None:
    shutil.copyfile(small_class.LESSON, program.folder / "lesson.toml")
    _read_a_workbook(program)
    _run_the_experiments(program)
    _draw_pictures(program)
    _print_worksheets(program)
    _mark_a_class(program)


def _rows(path: Path) -> list[dict[str, str]]:
    return list(csv.DictReader(path.read_text(encoding="utf-8").splitlines()))


def _text_of(pdf: Path) -> str:
    return "\n".join(page.extract_text() for page in PdfReader(pdf).pages)


def _read_a_workbook(program: Program) -> None:
    points = [(1.5, 10), (2.5, 30), (3.5, 20), (4.5, 60), (5.5, 40), (6.5, 50)]
    workbook = openpyxl.Workbook()
    workbook.active.append(["x", "y", "label"])
    for x, y in points:
        workbook.active.append([x, y, "yes" if y > 30 else "no"])
    workbook.save(program.folder / "points.xlsx")
    program.run("run line-points --points points.xlsx -o points.csv")
    rows = _rows(program.folder / "points.csv")
    read = [(round(float(row["x"]), 6), round(float(row["y"]), 6)) for row in rows]
    check(read == points, "a workbook's points are read")


def _run_the_experiments(program: Program) -> None:
    for words, column in _EXPERIMENTS.items():
        name = words.split()[0]
        program.run(f"run {words} -o {name}.csv")
        rows = _rows(program.folder / f"{name}.csv")
        check(any(row[column] for row in rows), f"{name} gives {column}")


def _draw_pictures(program: Program) -> None:
    for words, start in _PICTURES.items():
        program.run(words)
        path = program.folder / words.split()[-1]
        check(path.read_bytes().startswith(start), f"{path.name} is drawn")


def _print_worksheets(program: Program) -> None:
    printed = program.run("worksheet lesson.toml -o hebrew.pdf")
    has_letters = set("מי טועה פחות") <= set(_text_of(program.folder / "hebrew.pdf"))
    check(has_letters and "boxes" not in printed, "a worksheet prints Hebrew")
    program.run("worksheet 19 --key -o key.pdf")
    check("ANSWER KEY" in _text_of(program.folder / "key.pdf"), "a built-in lesson has its key")


def _mark_a_class(program: Program) -> None:
    copy = program.folder / "for-students.toml"
    program.run(f"hand-out lesson.toml -o {copy.name}")
    check(b"a guess" not in copy.read_bytes(), "the students' copy holds no explanation")
    small_class.write_zip(program.folder / small_class.ZIP, copy)

    printed = program.run(f"mark lesson.toml {small_class.ZIP} -o marks.xlsx --feedback feedback")
    check(small_class.STRAY_FILE in printed, "marking names the file that is no hand-in")
    _, *rows = openpyxl.load_workbook(program.folder / "marks.xlsx", data_only=True).active.values
    marks = {(number, name, total) for number, name, *_, total in rows}
    expected = {(student.number, student.name, student.total) for student in small_class.STUDENTS}
    check(marks == expected, "the workbook of marks has each student's total")
    for student in small_class.STUDENTS:
        feedback = _text_of(program.folder / "feedback" / f"feedback-{student.number}.pdf")
        check("It is a guess." in feedback, f"{student.number} gets feedback")
