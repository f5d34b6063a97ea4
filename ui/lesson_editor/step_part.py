"""The two parts of a step, each of which has a Lab of its own."""

from typing import Literal

from app.lessons import Step
from app.model.lab import Lab

StepPart = Literal["question", "answer"]


def lab_of(step: Step, part: StepPart) -> Lab:
    return step.question if part == "question" else step.answer
