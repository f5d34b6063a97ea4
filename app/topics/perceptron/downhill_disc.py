"""The disc of Teacher and student, with the student that gradient descent has reached."""

import numpy as np

from app.model.lab import Lab
from app.model.settings import Changes
from app.plotting.marks import Dots, floats
from app.plotting.plot import Plot, Value
from app.plotting.shapes import angle_of
from app.scenes.tool import Pointer
from app.scenes.view import View
from app.topics.perceptron import disc
from app.topics.perceptron.disc import AXIS, Tips
from app.topics.perceptron.downhill_path import Downhill, PathNeeds, is_one_at_a_time
from app.topics.perceptron.small_perceptron import CIRCLE
from app.topics.perceptron.teacher_and_student import EditCircle
from numerics.arrays import Floats
from numerics.perceptron.small import direction

STUDENT_LENGTH = 0.65  # on the disc, where only its direction matters


def draw(lab: Lab, given: PathNeeds) -> Plot:
    run = given.run
    step = run.step_shown(lab)
    same_examples = Changes({field: run.lab[field] for field in CIRCLE.example_reads})
    training = CIRCLE.training(lab.put(same_examples))
    student = STUDENT_LENGTH * direction(angle_of(run.descent.path[step]))
    tips = disc.tips_of(training)._replace(student=student)
    marks = [*disc.background(tips), *disc.labelled_inputs(training)]
    count = run.loss.count
    if is_one_at_a_time(run.lab) and step and count:
        marks += disc.framed_input(training.inputs[(step - 1) % count])
    return Plot(
        "The student and its examples",
        AXIS,
        AXIS,
        (*marks, *disc.arrows(tips, training.inputs)),
        caption="The student's arrow points the way of its two weights.",
        square=True,
        bare=True,
        hint="Click to add an example, or drag a handle.",
        coloured_words={"student's arrow": "rule"},
        values=(Value("Mistakes", f"{run['mistakes'][step]} of {count}"),),
    )


class EditExamples(EditCircle):
    """As on Teacher and student, but to turn the student is to turn the start of its path."""

    def tips(self, pointer: Pointer) -> Tips:
        dots = (mark for mark in pointer.plot.marks if isinstance(mark, Dots) and mark.guide)
        handles = {mark.name: floats(*mark.x, *mark.y) for mark in dots}
        return Tips(handles["teacher"], handles["student"])

    def move_student(self, lab: Lab, weights: Floats) -> Changes:
        length = np.clip(np.linalg.norm(lab[Downhill.start]), 1, lab[Downhill.reach])
        start = length * direction(angle_of(weights))
        return Downhill.start.to(tuple(start.round(2).tolist())) | Downhill.step.to(0)


VIEW = View("downhill-disc", draw, PathNeeds, label="The student", tool=EditExamples())
