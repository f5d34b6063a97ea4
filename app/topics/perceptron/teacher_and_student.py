"""The scene Teacher and student: two weights, and the perceptron rule at work."""

from dataclasses import replace
from typing import Literal

import numpy as np

from app.model.lab import Lab, Shared
from app.model.settings import NO_CHANGES, Changes
from app.plotting.marks import Colour, Mark, floats
from app.plotting.plot import Plot, Value
from app.plotting.shapes import angle_of
from app.scenes.motion import Frames, Shown, progress
from app.scenes.scene import Scene, Topic, alone
from app.scenes.tool import Hover, Pointer, Tool
from app.scenes.view import View, hidden_in
from app.topics.perceptron import disc
from app.topics.perceptron.disc import AXIS, LONGEST_ARROW, Tips
from app.topics.perceptron.settings import TAB
from app.topics.perceptron.small_perceptron import CIRCLE, Training
from app.words import percent
from numerics.arrays import Floats
from numerics.perceptron.small import direction, label

SHORTEST_ARROW = 0.15
GRAB_DISTANCE = 0.07  # how near an arrow the pointer must be to drag it
_COLOURS: dict[str, Colour] = {
    "teacher": "teacher",
    "student": "rule",
    "amber wedges": "amber",
    "added x": "positive",
    "took x": "negative",
}


def _caption(training: Training) -> str:
    if not training.just_corrected:
        return (
            "The teacher and the student are perceptrons, arrows that each split the inputs in "
            "two, and they disagree in the amber wedges."
        )
    verb = "added x to" if training.labels[-1] > 0 else "took x from"
    if len(training.labels) - 1 in training.flipped:
        return f"Noise flipped the label of x, so the student {verb} its old, dashed arrow."
    return f"The student guessed wrongly for x, so it {verb} its old, dashed arrow."


def _shows_symbols(lab: Lab) -> bool:
    """A lesson for beginners hides `symbols`, which leaves out w and θ."""
    return "symbols" not in hidden_in("teacher", lab)


def draw(lab: Lab) -> Plot:
    training = CIRCLE.training(lab)
    tips = disc.tips_of(training)
    title = "A mistake turns the student" if len(training.mistakes) else "A teacher and a student"
    scale = disc.student_scale(training)
    subtitle = f"The student is drawn at {percent(scale)} of its size" if scale < 0.995 else ""
    values = [
        Value("Student's error", percent(training.error)),
        Value("Examples", str(len(training.labels))),
        Value("Corrections", str(len(training.mistakes))),
    ]
    if "student" in hidden_in("teacher", lab):
        title = "A perceptron and its labels"
        subtitle = ""
        values = values[1:2]
    elif "teacher" in hidden_in("teacher", lab):
        title = "A student and its examples"
    elif training.moved and not _shows_symbols(lab):
        title = "A teacher and a student"
    caption = _caption(training)
    symbols = _shows_symbols(lab)
    marks = (
        *disc.background(tips, symbols=symbols),
        *disc.examples(training),
        *disc.correction(training),
        *disc.arrows(tips, training.inputs, symbols=symbols),
    )
    return Plot(
        title,
        AXIS,
        AXIS,
        marks,
        caption=caption,
        square=True,
        bare=True,
        subtitle=subtitle,
        hint="Click in a wedge to add an example, or drag a handle.",
        coloured_words={word: colour for word, colour in _COLOURS.items() if word in caption},
        values=tuple(values),
    )


def correcting(before: Shown, after: Shown) -> Frames | None:
    """On a mistake, x is drawn from the origin, slides to the tip of w, and the student turns.

    If its label is −1, x is reversed before it slides.
    """
    old = CIRCLE.training(before.lab)
    new = CIRCLE.training(after.lab)
    if not new.just_corrected or not np.array_equal(old.teacher, new.teacher):
        return None
    if not np.array_equal(old.path[-1], new.path[-2]):
        return None
    sign = new.labels[-1]
    teacher = disc.tips_of(new).teacher
    first_scale = disc.student_scale(old)
    last_scale = disc.student_scale(new)
    examples = disc.examples(new)
    symbols = _shows_symbols(after.lab)

    def marks_at(time: float) -> list[Mark]:
        drawn = progress(time, 0, 0.22)
        signed = progress(time, 0.24, 0.38)
        slid = progress(time, 0.4, 0.66)
        turned = progress(time, 0.7, 1)
        scale = first_scale + slid * (last_scale - first_scale)
        start = scale * new.path[-2]
        step = drawn * (1 + signed * (sign - 1)) * (1 + slid * (last_scale - 1)) * new.inputs[-1]
        tail = slid * start
        tips = Tips(teacher, start + turned * step)
        return [
            *disc.background(tips, symbols=symbols),
            *examples,
            *(disc.old_student(start) if turned else ()),
            *disc.step_arrow(tail, tail + step, sign, disc.step_name(sign) if signed == 1 else ""),
            *disc.arrows(tips, new.inputs, symbols=symbols),
        ]

    return marks_at


def _vector_to(pointer: Pointer, *, shortest: float, longest: float) -> Floats:
    """The vector from the centre to the pointer, with its length kept within these limits."""
    place = floats(pointer.x, pointer.y)
    return direction(angle_of(place)) * np.clip(np.hypot(*place), shortest, longest)


def _distance_to_arrow(tip: Floats, pointer: Pointer) -> float:
    """The part next to the centre does not count, since both arrows pass through it."""
    place = floats(pointer.x, pointer.y)
    along = np.clip(place @ tip / (tip @ tip + 1e-12), 0.3, 1)
    return float(np.hypot(*(place - along * tip)))


def _arrow_under(pointer: Pointer, tips: Tips) -> Literal["student", "teacher"] | None:
    """A handle comes before a shaft, so that an arrow that lies on the other can be taken."""
    hidden = pointer.plot.hidden
    shown: dict[Literal["student", "teacher"], Floats] = {
        name: getattr(tips, name) for name in ("student", "teacher") if name not in hidden
    }
    place = floats(pointer.x, pointer.y)
    to_handles = {name: float(np.hypot(*(place - tip))) for name, tip in shown.items()}
    to_shafts = {name: _distance_to_arrow(tip, pointer) for name, tip in shown.items()}
    for distances in (to_handles, to_shafts):
        if near := [name for name in distances if distances[name] <= GRAB_DISTANCE]:
            return min(near, key=distances.__getitem__)
    return None


def _in_a_wedge(pointer: Pointer, tips: Tips) -> bool:
    place = floats(pointer.x, pointer.y)
    if "wedge" in pointer.plot.hidden or np.hypot(*place) > 1:
        return False
    return bool(label(tips.teacher, place) != label(tips.student, place))


class EditCircle(Tool):
    """A click adds an example, and a drag moves the student's arrow or the teacher's."""

    def tips(self, pointer: Pointer) -> Tips:
        return disc.tips_of(CIRCLE.training(pointer.lab))

    def move_student(self, lab: Lab, weights: Floats) -> Changes:
        return CIRCLE.move_student(lab, weights)

    def hover(self, pointer: Pointer) -> Hover:
        tips = self.tips(pointer)
        if owner := _arrow_under(pointer, tips):
            return Hover(f"The {owner}'s arrow", cursor="grab")
        return Hover("The student errs here" if _in_a_wedge(pointer, tips) else "", cursor="cross")

    def stops(self, pointer: Pointer) -> list[tuple[float, float]]:
        """The two handles, and a place in each wedge. What is hidden is not given away."""
        tips = self.tips(pointer)
        in_wedges = [("wedge", 0.7 * direction(angle)) for angle in disc.wedge_middles(tips)]
        places = ("student", tips.student), ("teacher", tips.teacher), *in_wedges
        return [(x, y) for name, (x, y) in places if name not in pointer.plot.hidden]

    def click(self, pointer: Pointer) -> Changes:
        if np.hypot(pointer.x, pointer.y) < 1.05:
            return CIRCLE.add_example(pointer.lab, _vector_to(pointer, shortest=0.02, longest=1))
        return NO_CHANGES

    def drag(self, start: Pointer, now: Pointer) -> Changes | None:
        weights = _vector_to(now, shortest=SHORTEST_ARROW, longest=LONGEST_ARROW)
        match _arrow_under(start, self.tips(start)):
            case "student":
                return self.move_student(start.lab, weights)
            case "teacher":
                return CIRCLE.move_teacher(weights)
            case None:
                return None


VIEW = View("teacher", draw, label="Teacher and student", tool=EditCircle(), motion=correcting)
SCENE = Scene(
    "teacher",
    "Teacher and student",
    TAB,
    question="How does a perceptron learn?",
    layout=alone(VIEW),
    controls=replace(CIRCLE.controls(), only_with={Shared.seed: CIRCLE.has_random_examples}),
    timeline=CIRCLE.timeline(),
    numbers_from=("two-weights",),
)
TOPIC = Topic(scenes=(SCENE,))
