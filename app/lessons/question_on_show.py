"""An answer that will be marked is locked only while the picture of its question is on show.

The right answer belongs to the step's own Lab, but a student can change the one on show.
"""

from app.data.table_settings import TableData
from app.lessons.model import Step
from app.lessons.responses.goals import Goal
from app.model.lab import Lab
from app.model.settings import Part
from app.scenes.navigation import scene_of, visible_views
from app.scenes.runs import run_of
from app.scenes.view import Legends


def shows_question(step: Step, lab: Lab) -> bool:
    """Whether `lab` gives the picture that the step asks about.

    To enlarge a plot, hide a curve, or add a run's dots to its theory changes no reading.
    Nor does a drawing on a pad that the question leaves empty.
    """
    asked = step.question
    if scene_of(lab) is not scene_of(asked):
        return False
    run = run_of(asked)
    if run and run.wanted(asked) not in (0, run.wanted(lab)):
        return False
    if not asked[TableData.strokes]:
        lab = lab.put(TableData.strokes.to(()))
    in_sight = set(visible_views(lab)) & set(visible_views(asked))
    return bool(in_sight) and teaches_the_same(lab, asked)


def teaches_the_same(lab: Lab, other: Lab) -> bool:
    """Whether the two have the same settings and data, whichever curves they hide."""
    return _subject(lab) == _subject(other)


def _subject(lab: Lab) -> Lab:
    return lab.part(Part.SUBJECT).put(Legends.hidden.to(()))


def may_be_misread(step: Step, lab: Lab) -> bool:
    """Whether an answer given now could be right for `lab`, and yet be marked wrong."""
    if isinstance(step.response, Goal):  # to change the picture is its answer
        return False
    return step.is_marked and not step.covered and not shows_question(step, lab)
