"""The scene Version space: all the students that still fit, with two weights or with three."""

from app.scenes.scene import Command, Layout, Mode, Scene, Topic
from app.topics.perceptron import globe_of_students, ring_of_students, teacher_and_student
from app.topics.perceptron.settings import TAB
from app.topics.perceptron.small_perceptron import CIRCLE, GLOBE
from app.topics.perceptron.small_posterior import CIRCLE_ERRORS, GLOBE_ERRORS, TWO_WEIGHTS

RING_VIEW = ring_of_students.VIEW
GLOBE_VIEW = globe_of_students.VIEW

ON_THE_RING = Mode(
    "two",
    "Two weights",
    Layout(((teacher_and_student.VIEW, RING_VIEW),), captions=(RING_VIEW,), more=(CIRCLE_ERRORS,)),
    CIRCLE.controls(),
    timeline=CIRCLE.timeline(),
)
ON_THE_GLOBE = Mode(
    "three",
    "Three weights",
    Layout(((GLOBE_VIEW, GLOBE_ERRORS),), widths=(5, 3), captions=(GLOBE_VIEW,)),
    GLOBE.controls(globe_of_students.Viewpoint.facing),
    timeline=GLOBE.timeline(),
)
SCENE = Scene(
    "version-space",
    "Version space",
    TAB,
    question="Which students still fit the examples?",
    modes=(ON_THE_RING, ON_THE_GLOBE),
)
TOPIC = Topic(
    commands=(Command(TWO_WEIGHTS, "the errors of one run with two weights", CIRCLE_ERRORS),),
    scenes=(SCENE,),
)
