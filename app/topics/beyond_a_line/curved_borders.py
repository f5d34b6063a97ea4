"""The scene Curved borders: students of one degree and their vote, beside the evidence."""

from dataclasses import replace

from app.data.seen_points import SeenPoints
from app.model.lab import Lab, Shared
from app.model.layouts import Data
from app.model.settings import defaults_of
from app.plotting.marks import Colour, Curve, Mark, floats
from app.plotting.plot import Plot, Value
from app.plotting.points import crossed, point_marks
from app.running.experiment import Request
from app.scenes.example import example_changes, show_an_example
from app.scenes.learners import BAYES, GIBBS
from app.scenes.needs import Needs, optional
from app.scenes.point_editor import PointEditor
from app.scenes.scene import Command, Controls, Layout, Scene, Timeline, Topic
from app.scenes.tool import Hover, Pointer
from app.scenes.view import View
from app.topics.beyond_a_line.curved_students import (
    STUDENTS,
    Answers,
    DegreeTwo,
    Students,
    family_of,
)
from app.topics.beyond_a_line.evidence_bars import EVIDENCE_VIEW
from app.topics.beyond_a_line.families import FAMILIES, Families
from app.topics.beyond_a_line.settings import MORE_DATA_CONTROLS, TAB, Curved
from app.topics.beyond_a_line.square import (
    EDITING_HINT,
    U_AND_V,
    answer_shade,
    border_curve,
    missing_class,
    square_plot,
    u_and_v_axes,
    within_limit,
)
from app.topics.line_learner import seen_and_unseen
from app.words import percent, shortened
from numerics.contours import zero_contour
from numerics.curved.vote import vote

COLOURED_WORDS: dict[str, Colour] = {"green curve": GIBBS.colour, "pink border": BAYES.colour}
_ask_for_students = within_limit(STUDENTS.of)


class BordersNeeds(Needs):
    students = optional(_ask_for_students)


def _vote_marks(students: Students) -> list[Mark]:
    x, y = zero_contour(students.fields)
    curves = Curve(GIBBS.key, GIBBS.colour, x, y, weight=0.5, label="Gibbs students")
    if students.vote is None:
        return [curves]
    border = replace(border_curve(BAYES, students.vote.field, weight=1.6), label="Their vote")
    return [answer_shade(students.vote.positive), curves, border]


def _best_student_marks(best: Answers) -> list[Mark]:
    border = replace(border_curve(GIBBS, best.field), dash="solid", label="Best student")
    return [answer_shade(best.positive), border]


def _has_border(answers: Answers) -> bool:
    return bool(answers.field.min() <= 0 <= answers.field.max())


def _caption(lab: Lab, students: Students) -> str:
    if missing := missing_class(students.lab, seen_and_unseen(students.lab)[0]):
        if lab[Curved.one_student]:
            return missing
        return f"Each green curve is one student's guess. {missing}"
    if lab[Curved.one_student]:
        if not _has_border(students.best):
            return "The best student found gives one class everywhere."
        if len(students.best.mistakes):
            return "The green curve is the best student found, and its mistakes are crossed."
        return "The green curve is the best student found, and it makes no mistake."
    if students.vote is None:
        return "Each green curve is one student, and their vote is tied everywhere."
    if not _has_border(students.vote):
        return "Each green curve is one student, and their vote gives one class everywhere."
    return "Each green curve is one student, and the pink border is their vote."


def _values(lab: Lab, students: Students | None) -> tuple[Value, ...]:
    weights = Value("Weights", str(family_of(lab).size))
    if students is None:
        return (weights,)
    seen = len(seen_and_unseen(students.lab)[0])
    if not seen:
        return (weights,)

    def mistakes(answers: Answers | None) -> str:
        return f"{len(answers.mistakes):,} of {seen:,}" if answers else "a tie"

    best = Value("Best student's mistakes", mistakes(students.best))
    if lab[Curved.one_student]:
        return weights, best
    return weights, best, Value("Vote's mistakes", mistakes(students.vote))


def draw(lab: Lab, given: BordersNeeds) -> Plot:
    students = given.students
    points = [*u_and_v_axes(), *point_marks(lab, seen_and_unseen(lab)[0])]
    if students is None:
        return replace(square_plot(lab, points), subtitle=U_AND_V, values=_values(lab, None))
    answers: Answers | None
    if not lab[Curved.one_student]:
        answers = students.vote
        marks = _vote_marks(students)
    elif len(seen_and_unseen(students.lab)[0]):
        answers = students.best
        marks = _best_student_marks(students.best)
    else:  # with no points, no student is better than another
        answers = None
        marks = []
    # The result may be for earlier points, whose indices mean nothing once some have gone.
    if answers and len(students.lab.points) == len(lab.points):
        crosses = crossed(lab, answers.mistakes)
        marks.append(replace(crosses, size=2 * crosses.size))  # its arms show round the point
    marks += points
    caption = _caption(lab, students)
    can_try_inputs = family_of(lab).without and not missing_class(lab, seen_and_unseen(lab)[0])
    return replace(
        square_plot(lab, marks),
        caption=caption,
        subtitle=U_AND_V,
        hint="Tick the new inputs one at a time." if can_try_inputs else EDITING_HINT,
        coloured_words={key: colour for key, colour in COLOURED_WORDS.items() if key in caption},
        values=_values(lab, students),
    )


class PointEditorWithVote(PointEditor):
    """Between the points, it gives the students' vote at the pointer."""

    def request(self, lab: Lab) -> Request[Students] | None:
        return _ask_for_students(lab)

    def hover_between_points(self, pointer: Pointer) -> Hover:
        hover = super().hover_between_points(pointer)
        students: Students | None = pointer.result
        if students is None or students.vote is None or pointer.lab[Curved.one_student]:
            return hover
        inputs = students.family.inputs(floats(pointer.x), floats(pointer.y))
        (positive,) = vote(students.weights, inputs)
        name = shortened(pointer.lab.points.class_name(1 if positive > 0.5 else -1))
        return replace(hover, text=f"{name}: {percent(max(positive, 1 - positive))} of the vote")


BORDERS_VIEW = View(
    "curved-borders", draw, BordersNeeds, label="The points", tool=PointEditorWithVote()
)

_USUAL = defaults_of(
    Curved.degree, Curved.degrees, Curved.beta, DegreeTwo.inputs, Curved.one_student
)
RING_EXAMPLE = show_an_example(
    example_changes("ring", count=60), _USUAL, tip="Replace the points with a ring"
)
XOR_EXAMPLE = show_an_example(
    example_changes("xor", count=40),
    _USUAL | DegreeTwo.inputs.to(()) | Curved.one_student.to(True),
    tip="Replace the points with XOR, and find the one new input that solves it",
)._replace(label=lambda _: "Try XOR")

SCENE = Scene(
    "curved-borders",
    "Curved borders",
    TAB,
    question="Which kind of border fits these points?",
    layout=Layout(((BORDERS_VIEW, EVIDENCE_VIEW),), widths=(3, 2), captions=(BORDERS_VIEW,)),
    controls=Controls(
        (Data.layout, Curved.degree, DegreeTwo.inputs, Shared.noise, Curved.one_student),
        more=(SeenPoints.seen, Curved.beta, Curved.degrees, Families.runs, *MORE_DATA_CONTROLS),
        actions=(RING_EXAMPLE, XOR_EXAMPLE),
    ),
    timeline=Timeline(SeenPoints.seen, lambda lab: len(lab.points)),
)
TOPIC = Topic(
    commands=(
        Command(STUDENTS, "the mistakes of the best student of one degree", BORDERS_VIEW),
        Command(FAMILIES, "the evidence for each degree of border", EVIDENCE_VIEW),
    ),
    scenes=(SCENE,),
)
