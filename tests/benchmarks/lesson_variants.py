"""Marks variants 1 to 30 of built-in lessons, with no window.

    python -m tests.benchmarks.lesson_variants [NUMBER ...]

For each lesson it counts the different sets of right answers, and times one variant. It lists each
goal that is met at the start, and each mistake that is accepted: the numbers and curves that hints
name, and flat or mirrored sketches.
"""

import argparse
import os
import statistics
import sys
import time
from collections import defaultdict

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

from app import lessons
from app.errors import LabError
from app.lessons.answer_marking import StepMarker
from app.running.experiment import Computed
from app.running.trials import forget_checkpoints
from app.topics import register_all
from tests.app.lessons.variant_checks import VARIANTS, faults_of, right_answer


def survey(lesson, variant, faults):
    """The variant's right answers by step, and the processor's seconds that they took."""
    forget_checkpoints()
    computed = Computed()
    answers = {}
    seconds = 0.0
    for number, step in enumerate(lesson.for_variant(variant).steps, 1):
        if not step.is_marked:
            continue
        marker = StepMarker(step, computed)
        try:
            start = time.process_time()
            answers[number] = right_answer(marker)
            seconds += time.process_time() - start
            found = list(faults_of(marker))
        except LabError as error:
            found = [str(error)]
        for fault in found:
            faults[number, fault].append(variant)
    return answers, seconds


def report(path):
    """Whether the lesson passes."""
    lesson = lessons.load(path)
    faults = defaultdict(list)
    answers, seconds = zip(*(survey(lesson, each, faults) for each in VARIANTS), strict=True)
    alike = defaultdict(list)
    for variant, each in zip(VARIANTS, answers, strict=True):
        alike[tuple(each.items())].append(variant)
    by_step = (f"{step}: {len({each.get(step) for each in answers})}" for step in answers[0])
    print(
        f"{path.stem}: {len(alike)} sets of answers (step {', '.join(by_step)}); "
        f"{statistics.median(seconds):.2f} s a variant, {sum(seconds):.1f} s in all",
        flush=True,
    )
    if repeats := [variants for variants in alike.values() if len(variants) > 1]:
        print("  These variants have the same answers:", *repeats[:8])
    for (number, fault), variants in sorted(faults.items()):
        print(f"  Step {number}, variants {variants}: {fault}")
    return not faults and not repeats


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("numbers", nargs="*", type=int, help="the lessons, by default all")
    numbers = parser.parse_args().numbers
    register_all()
    paths = [path for path in lessons.BUILT_IN if not numbers or int(path.name[:2]) in numbers]
    if not paths:
        parser.error("No built-in lesson has such a number.")
    passed = [report(path) for path in paths]
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
