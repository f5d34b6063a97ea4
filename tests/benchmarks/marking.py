"""Marks 120 and 1,200 hand-ins of a built-in lesson, from a zip to the gradebook.

    python -m tests.benchmarks.marking [NUMBER] [--keep FOLDER]

Typed numbers, and the lines, points and sliders of goals, are drawn at random for each student.
Each class is marked in a process of its own, and times are the processor's. The floor takes the
data out of each PDF with pypdf and hands each different answer straight to the lesson's markers.
The PDFs have one page, with real data.
"""

import argparse
import io
import json
import multiprocessing
import os
import random
import resource
import sys
import tempfile
import time
import zipfile
from collections import defaultdict
from datetime import UTC, datetime
from pathlib import Path

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

from pypdf import PdfReader, PdfWriter

from app import lessons
from app.homework import hand_in
from app.homework.marking.class_marking import Marking
from app.homework.marking.gradebook import write_gradebook
from app.lessons.answer_marking import StepMarker
from app.lessons.fingerprints import fingerprints_of
from app.lessons.responses.goals import Goal
from app.lessons.responses.questions import Describe, Estimate
from app.lessons.stored_answers.student_numbers import variant_of
from app.model.kinds import Numeric, TwoPlaces
from app.running.experiment import Computed
from app.topics import register_all
from tests.app.homework.hand_ins import quick_pdf

SIZES = 120, 1200


def load(number):
    register_all()
    return lessons.load(lessons.BUILT_IN[number - 1])


def any_value(setting, lab, rng):
    if isinstance(setting.kind, TwoPlaces):
        return [0, rng.random(), 1, rng.random()]
    if isinstance(setting.kind, Numeric):
        value = rng.uniform(*(setting.kind.slider or (setting.kind.low, setting.kind.high)))
        return round(value) if setting.kind.whole else value
    return lab[setting]


def any_answer(marker, rng):
    step = marker.step
    match step.response:
        case Goal() as goal:
            values = {each.path: any_value(each, step.question, rng) for each in goal.may_set}
            points = [[rng.uniform(0, 0.7), rng.uniform(0, 0.7), 1] for _ in range(goal.may_add)]
            return json.dumps({"set": values, "add": points})
        case Estimate():
            return f"{rng.random():.4f}"
        case Describe():
            return f"It is so for reason {rng.random()}. " * 10
    return str(rng.randint(1, len(step.choices))) if step.choices else marker.right_text()


def write_class(lesson, size, path):
    rng = random.Random(0)
    prints = fingerprints_of(lesson)
    head = prints.lesson_id, lesson.title, prints.lesson, tuple(prints.steps.values())
    markers = [StepMarker(step) for step in lesson.steps]
    page = None
    with zipfile.ZipFile(path, "w") as archive:
        for student in range(size):
            answers = tuple(any_answer(marker, rng) for marker in markers)
            given = hand_in.HandIn(*head, "A Student", f"{student:07}", datetime.now(UTC), answers)
            page = page or PdfReader(io.BytesIO(quick_pdf(given))).pages[0]
            writer = PdfWriter()
            writer.add_page(page)
            writer.add_attachment(hand_in.ATTACHMENT_NAME, hand_in.dumps(given).encode())
            content = io.BytesIO()
            writer.write(content)
            archive.writestr(f"student {student}/homework.pdf", content.getvalue())


def mark(number, source):
    """The processor's seconds, and the peak memory in MB."""
    lesson = load(number)
    with tempfile.TemporaryDirectory() as folder:
        start = time.process_time()
        marking = Marking(lesson, Path(folder))
        for _ in marking.mark(source):
            pass
        write_gradebook(marking, Path(folder, "marks.csv"))
        seconds = time.process_time() - start
    assert len(marking.rows) == int(source.stem)
    assert not marking.listed(), marking.listed()[0]
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return seconds, peak / (10**6 if sys.platform == "darwin" else 10**3)


def floor(number, source):
    lesson = load(number)
    start = time.process_time()
    by_variant = defaultdict(list)
    with zipfile.ZipFile(source) as archive:
        for name in archive.namelist():
            (data,) = PdfReader(io.BytesIO(archive.read(name))).attachments[hand_in.ATTACHMENT_NAME]
            given = json.loads(data)
            by_variant[variant_of(given["number"], lesson.variant_count)].append(given["steps"])
    for variant, students in by_variant.items():
        computed = Computed()
        for place, step in enumerate(lesson.for_variant(variant).steps):
            marker = StepMarker(step, computed)
            for text in {steps[place]["answer"] for steps in students}:
                marker.mark(text)
    return time.process_time() - start


def write_classes(number, sources):
    for size, source in zip(SIZES, sources, strict=True):
        write_class(load(number), size, source)


def in_new_process(function, *arguments):
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        return pool.apply(function, arguments)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("number", nargs="?", type=int, default=3, help="the lesson, by default 3")
    parser.add_argument("--keep", type=Path, help="a folder in which to leave the two zips")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        sources = [Path(given.keep or folder, f"{size}.zip") for size in SIZES]
        in_new_process(write_classes, given.number, sources)
        in_new_process(mark, given.number, sources[0])  # this compiles what has not been compiled
        least = in_new_process(floor, given.number, sources[0])
        seconds, peak = in_new_process(mark, given.number, sources[0])
        print(f"120: {seconds:.1f} s, {seconds / least:.2f}× the floor, {peak:.0f} MB", flush=True)
        longer, higher = in_new_process(mark, given.number, sources[1])
        print(f"1,200: {longer:.1f} s, {longer / seconds:.1f}× as long, {higher:.0f} MB")
    return 0 if seconds < 60 and longer <= 10 * seconds and higher <= 1.25 * peak else 1


if __name__ == "__main__":
    sys.exit(main())
